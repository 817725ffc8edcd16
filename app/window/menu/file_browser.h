// The page on which a picture file is chosen as the avatar.
#pragma once

#include <filesystem>
#include <string>

#include "app/window/menu/picture_folder.h"
#include "app/window/shell.h"

namespace undercroft::window {

class FileBrowser {
 public:
  /// Starts in the folder shown last, or at home.
  void open();
  /// False once the player has chosen an avatar or gone back.
  bool draw(Shell& shell);

 private:
  void list(const std::filesystem::path& folder);

  std::filesystem::path folder_;
  PictureFolder listing_;
  std::string typed_;
  bool just_listed_ = false;
};

}  // namespace undercroft::window
