// The TOML files of this folder, which the build compiles in.
#pragma once

#include <string_view>

namespace undercroft::ruleset {

std::string_view default_toml();
std::string_view first_release_toml();

}  // namespace undercroft::ruleset
