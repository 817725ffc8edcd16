// The shared libraries' own definitions of functions that this program defines too.
#pragma once

namespace undercroft::os {

/// The definition of the C function `name` that the program's own one hides. Null if there is
/// none, as when the library is linked statically.
void* hidden_function(const char* name);

}  // namespace undercroft::os
