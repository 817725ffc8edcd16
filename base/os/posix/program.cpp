#include "base/os/program.h"

#include <cstdio>

namespace undercroft::os {

std::span<char*> start_program(int argc, char** argv) { return {argv, argv + argc}; }

void show_fatal_error(const char* message) { std::fprintf(stderr, "undercroft: %s\n", message); }

}  // namespace undercroft::os
