// The page on which a file is chosen.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "app/window/menu/folder_listing.h"

namespace undercroft::window {

class FileBrowser {
 public:
  /// A file with another ending is not listed, but can still be typed.
  FileBrowser(const char* title, std::vector<std::string> endings)
      : title_(title), endings_(std::move(endings)) {}

  /// Starts in the folder shown last, or at home.
  void open();
  /// False once the player has gone back, or has chosen a file that `accept` takes.
  bool draw(const std::function<bool(const std::filesystem::path&)>& accept);

 private:
  void list(const std::filesystem::path& folder);

  const char* title_;
  std::vector<std::string> endings_;
  std::filesystem::path folder_;
  FolderListing listing_;
  std::string typed_;
  bool just_listed_ = false;
};

}  // namespace undercroft::window
