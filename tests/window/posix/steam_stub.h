// Stands in for Steam, which SDL asks for its keyboard by opening a URL.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "base/files.h"
#include "tests/support/paths.h"

namespace undercroft::test {

class SteamStub {
 public:
  SteamStub() {
    std::ofstream(folder_ / "xdg-open")
        << "#!/bin/sh\necho \"${1%\\?*}\" >>" << folder_ / "urls" << '\n';
    std::filesystem::permissions(folder_ / "xdg-open", std::filesystem::perms::owner_all);
  }

  /// For the window's PATH.
  [[nodiscard]] std::string folder() const { return folder_.path().string(); }
  /// The URLs so far, one on each line.
  [[nodiscard]] std::string opened() const {
    return std::string(as_text(read_file(folder_ / "urls", 4096).value_or(Bytes{})));
  }

 private:
  Scratch folder_;
};

}  // namespace undercroft::test
