#include "base/os/terminal.h"

#include "base/os/windows/win32.h"

namespace undercroft::os {
namespace {

/// `_isatty` would say so of NUL too.
bool is_console(DWORD stream) {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(stream), &mode) != FALSE;
}

}  // namespace

bool input_is_terminal() { return is_console(STD_INPUT_HANDLE); }

bool output_is_terminal() { return is_console(STD_OUTPUT_HANDLE); }

bool output_is_journal() { return false; }

}  // namespace undercroft::os
