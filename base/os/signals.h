// Turns Ctrl-C, termination signals and the end of a Windows session into a request to quit.
#pragma once

namespace undercroft::os {

/// From now on an interrupt, a hang-up or a request to terminate only sets `quit_requested`, and a
/// closed pipe or a full quota only fails the write.
void catch_quit_signals();
/// Lets them end the program again.
void stop_catching_quit_signals();
bool quit_requested();

}  // namespace undercroft::os
