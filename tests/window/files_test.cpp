// Finding fonts.
#include "base/files.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

#include "app/window/ui/font_files.h"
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

}  // namespace
}  // namespace undercroft::window
