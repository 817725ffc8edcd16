// The typefaces, drawn at the size that the window needs. A letter outside Latin-1 is added when
// some text first holds it, so names and chat show in any script that an installed font covers.
#pragma once

#include <imgui.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

#include "app/window/device/screen.h"
#include "base/bytes.h"

namespace undercroft::window::ui {

enum class Face : std::uint8_t { Small, Body, Heading, Title };

class Fonts {
 public:
  Fonts();

  /// The glyphs that `text` needs are in the atlas from the next frame on.
  void add_glyphs(std::string_view text);
  /// Call between frames. Rebuilds the atlas if there are new glyphs or the size has changed.
  void prepare(const Screen& screen, int body_pixels);

  [[nodiscard]] ImFont* operator[](Face face) const { return faces_[static_cast<int>(face)]; }
  [[nodiscard]] float pixels(Face face) const;

 private:
  void build();
  [[nodiscard]] bool lacks_a_glyph() const;
  /// False if there is none left.
  bool load_next_fallback();
  ImFont* add(Bytes& file, Face face, const ImWchar* ranges);

  Bytes regular_;
  Bytes bold_;
  std::vector<Bytes> fallbacks_;
  /// Some are large, so each is read only once a letter is missing.
  std::vector<std::filesystem::path> unread_fallbacks_;
  std::set<ImWchar> glyphs_;
  std::vector<ImWchar> ranges_;
  std::array<ImFont*, 4> faces_{};
  Owned<SDL_Texture> atlas_;
  int body_pixels_ = 0;
  bool stale_ = true;
};

}  // namespace undercroft::window::ui
