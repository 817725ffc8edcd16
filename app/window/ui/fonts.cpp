#include "app/window/ui/fonts.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/window/ui/font_files.h"
#include "app/window/ui/imgui_versions.h"
#include "base/files.h"
#include "base/log.h"

namespace undercroft::window::ui {
namespace {

/// Times the size of ordinary text, in the order of `Face`.
constexpr std::array kFaceScales{0.8F, 1.F, 1.45F, 3.9F};
constexpr std::size_t kMaxFontBytes = 64 << 20;

constexpr ImWchar kLastLatin = 0xFF;
/// Bounds the atlas, whatever is said in chat.
constexpr std::size_t kMaxGlyphs = 3000;

/// Empty if it cannot be read.
Bytes read_font(const std::filesystem::path& file) {
  Bytes bytes = read_file(file, kMaxFontBytes).value_or(Bytes{});
  if (!bytes.empty()) log(Severity::Debug, "font: {}", file.string());
  return bytes;
}

}  // namespace

Fonts::Fonts() {
  FontFiles files = find_fonts(font_folders());
  regular_ = read_font(files.regular);
  bold_ = read_font(files.bold);
  unread_fallbacks_ = std::move(files.fallbacks);
  if (regular_.empty()) log(Severity::Warning, "text will look plain: install the DejaVu fonts");
  add_glyphs("←↑→↓…’“”−\uFFFD");
}

void Fonts::add_glyphs(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end && glyphs_.size() < kMaxGlyphs;) {
    unsigned int letter = 0;
    at += std::max(1, ImTextCharFromUtf8(&letter, at, end));
    if (letter > kLastLatin) stale_ |= glyphs_.insert(static_cast<ImWchar>(letter)).second;
  }
}

float Fonts::pixels(Face face) const {
  return std::round(kFaceScales[static_cast<int>(face)] * body_pixels_);
}

ImFont* Fonts::add(Bytes& file, Face face, const ImWchar* ranges) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  config.SizePixels = pixels(face);
  const auto add_file = [&](Bytes& bytes) {
    return atlas.AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()),
                                      config.SizePixels, &config, ranges);
  };
  ImFont* const font = file.empty() ? atlas.AddFontDefault(&config) : add_file(file);
  config.MergeMode = true;
  if (ranges == ranges_.data()) {
    for (Bytes& fallback : fallbacks_) add_file(fallback);
  }
  return font;
}

void Fonts::build() {
  ranges_ = {' ', kLastLatin};
  for (const ImWchar letter : glyphs_) ranges_.insert(ranges_.end(), {letter, letter});
  ranges_.push_back(0);

  // Headings and titles never hold players' text, so ASCII is enough.
  static constexpr std::array<ImWchar, 3> kAscii{' ', '~', 0};
  static constexpr std::array<ImWchar, 5> kCapitals{' ', ' ', 'A', 'Z', 0};
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFont* const body = add(regular_, Face::Body, ranges_.data());  // The first is the default.
  faces_ = {add(regular_, Face::Small, ranges_.data()), body,
            add(bold_, Face::Heading, kAscii.data()), add(bold_, Face::Title, kCapitals.data())};
  atlas.Build();
}

bool Fonts::lacks_a_glyph() const {
  return !std::ranges::all_of(
      glyphs_, [&](ImWchar letter) { return imgui::has_glyph(*(*this)[Face::Body], letter); });
}

bool Fonts::load_next_fallback() {
  if (unread_fallbacks_.empty()) return false;
  if (Bytes file = read_font(unread_fallbacks_.front()); !file.empty())
    fallbacks_.push_back(std::move(file));
  unread_fallbacks_.erase(unread_fallbacks_.begin());
  return true;
}

void Fonts::prepare(const Screen& screen, int body_pixels) {
  if (!stale_ && body_pixels == body_pixels_) return;
  stale_ = false;
  body_pixels_ = body_pixels;
  do {
    build();
  } while (lacks_a_glyph() && load_next_fallback());
  imgui::set_font_size(pixels(Face::Body));

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  unsigned char* coverage = nullptr;
  Size size;
  atlas.GetTexDataAsAlpha8(&coverage, &size.width, &size.height);
  Image image(size.width, size.height);
  for (Rgba& pixel : image.pixels) pixel = {255, 255, 255, *coverage++};
  atlas_ = screen.upload(image);
  SDL_SetTextureScaleMode(atlas_.get(), SDL_ScaleModeLinear);
  atlas.SetTexID(imgui::id_of(atlas_.get()));
}

}  // namespace undercroft::window::ui
