// How the program meets whoever started it: its arguments, and where its last words go.
#pragma once

#include <span>

namespace undercroft::os {

/// Makes the standard streams carry UTF-8 unchanged, and returns the command line in UTF-8. Call it
/// first, with the arguments of `main`.
std::span<char*> start_program(int argc, char** argv);

/// Prints a line on standard error. A Windows program that was started with no streams shows a
/// message box instead.
void show_fatal_error(const char* message);

}  // namespace undercroft::os
