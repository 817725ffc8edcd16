// The window's icon: a torch in an arch, as in packaging/undercroft.svg.
#pragma once

#include "base/image.h"

namespace undercroft::window {

Image window_icon();

}  // namespace undercroft::window
