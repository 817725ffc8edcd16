#include "base/os/shared_library.h"

namespace undercroft::os {

// A DLL calls its own functions, whatever the program defines. So libraries are linked statically.
void* hidden_function(const char* /*name*/) { return nullptr; }

}  // namespace undercroft::os
