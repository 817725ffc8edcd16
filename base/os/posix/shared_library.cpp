#include "base/os/shared_library.h"

#include <dlfcn.h>

namespace undercroft::os {

void* hidden_function(const char* name) { return dlsym(RTLD_NEXT, name); }

}  // namespace undercroft::os
