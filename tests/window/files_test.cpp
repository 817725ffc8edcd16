// Finding fonts and pictures.
#include "base/files.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "app/window/menu/folder_listing.h"
#include "app/window/ui/font_files.h"
#include "base/os/desktop.h"
#include "base/os/system.h"
#include "tests/support/paths.h"

namespace undercroft::window {
namespace {

class Folders : public testing::Test {
 protected:
  /// Makes an empty file.
  std::filesystem::path make(const std::string& name) {
    const std::filesystem::path file = top / std::filesystem::path(name);
    std::filesystem::create_directories(file.parent_path());
    EXPECT_TRUE(write_file(file, {}));
    return file;
  }

  test::Scratch scratch;
  std::filesystem::path top = scratch.path() / std::filesystem::path(std::string("Åsa の ゲーム"));
};

TEST_F(Folders, AFontBesideTheProgramComesBeforeTheSystems) {
  const auto ours = make("ours/DejaVuSerif.ttf");
  const auto bold = make("system/truetype/DejaVuSerif-Bold.ttf");
  const auto korean = make("system/MALGUN.TTF");
  const auto chinese = make("ours/DroidSansFallbackFull.ttf");
  make("system/DejaVuSerif.ttf");
  const ui::FontFiles found = ui::find_fonts({top / "absent", top / "ours", top / "system"});
  EXPECT_EQ(found.regular, ours);
  EXPECT_EQ(found.bold, bold);
  EXPECT_EQ(found.fallbacks, (std::vector{chinese, korean}));
}

TEST_F(Folders, WithoutDejaVuAFontOfWindowsServes) {
  const auto georgia = make("Georgia.ttf");
  const ui::FontFiles found = ui::find_fonts({top});
  EXPECT_EQ(found.regular, georgia);
  EXPECT_TRUE(found.bold.empty());
}

TEST_F(Folders, TheBrowserListsFoldersAndThenPicturesWhateverTheirCase) {
  for (const char* name : {"b.PNG", "Ä.gif", "a.png", "notes.txt", ".hidden.png", "z/x.png"})
    make(name);
  std::vector<std::string> names;
  for (const FolderEntry& entry :
       list_folder(top, {".png", ".gif"}, os::file_system_roots()).entries)
    names.push_back(entry.name);
  EXPECT_EQ(names, (std::vector<std::string>{"z", "a.png", "b.PNG", "Ä.gif"}));
  EXPECT_TRUE(list_folder(top / "absent", {}, {}).error);
}

TEST_F(Folders, TheTopOfADriveLeadsToTheOthers) {
  const std::filesystem::path other_drive = top;
  const std::vector<FolderEntry> entries =
      list_folder(top.root_path(), {}, {top.root_path(), other_drive}).entries;
  ASSERT_GT(entries.size(), 1);
  EXPECT_EQ(entries[0].kind, FolderEntry::Kind::Drive);
  EXPECT_EQ(entries[0].path, other_drive);
  EXPECT_EQ(entries[1].kind, FolderEntry::Kind::Folder);
}

TEST_F(Folders, ATypedPathMayBeRelativeQuotedOrFromHome) {
  const std::filesystem::path picture = make("art/私.png");
  EXPECT_EQ(typed_path(" art/私.png ", top), picture);
  EXPECT_EQ(typed_path('"' + picture.string() + '"', os::home_folder()), picture);
  EXPECT_EQ(typed_path("~/a.png", top), os::home_folder() / "a.png");
  EXPECT_EQ(typed_path("D:", top), os::kIsWindows ? std::filesystem::path("D:/") : top / "D:");
}

}  // namespace
}  // namespace undercroft::window
