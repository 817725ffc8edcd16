// Prompts at the terminal, and tells whether there is one.
#pragma once

#include <optional>
#include <string>

namespace undercroft::os {

/// The next line of standard input that is not blank, cut off at 4 KiB. Nothing if the input ends
/// first. It reads no further than that line, and shows `prompt` only at a terminal.
std::optional<std::string> read_input_line(const char* prompt);

/// Nothing if standard input is not a terminal, or ends. Ctrl-C ends the program meanwhile.
std::optional<std::string> ask_at_terminal(const char* question);

bool input_is_terminal();
bool output_is_terminal();
/// Whether systemd has connected standard output to its journal.
bool output_is_journal();

}  // namespace undercroft::os
