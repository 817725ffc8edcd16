#include "app/window/ui/gui.h"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <variant>

#include "app/window/ui/imgui_versions.h"
#include "app/window/ui/paint.h"
#include "base/log.h"
#include "base/text.h"
#include "view/gallery.h"

namespace undercroft::window::ui {
namespace {

constexpr std::size_t kMaxPortraits = 256;
constexpr float kWholeHeight = 1000;

/// Text grows with the window, and so with the display's density.
int body_pixels_for(Size window, int text_percent) {
  const float fitted = std::min(window.width / 58.F, window.height / 38.F);
  // The widest page must still fit.
  const float wanted = std::min(std::max(fitted, 13.F) * text_percent / 100, window.width / 38.F);
  return std::max(8, static_cast<int>(std::lround(wanted)));
}

/// Without its clear margins, and cut off below where it would be taller than `tallest` widths.
Image trimmed(const Image& image, float tallest) {
  int left = image.width;
  int top = image.height;
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a == 0) continue;
      std::tie(left, right) = std::pair(std::min(left, x), std::max(right, x + 1));
      std::tie(top, bottom) = std::pair(std::min(top, y), y + 1);
    }
  }
  if (left >= right) return image;
  Image part(right - left,
             static_cast<int>(std::min<float>(bottom - top, tallest * (right - left))));
  for (int y = 0; y < part.height; ++y)
    std::copy_n(&image.at(left, top + y), part.width, &part.at(0, y));
  return part;
}

void draw(SDL_Renderer* renderer, const ImDrawList& list) {
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4& edges = command.ClipRect;
    const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                        static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
    if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
    SDL_RenderSetClipRect(renderer, &clip);
    const ImDrawVert& first = list.VtxBuffer[static_cast<int>(command.VtxOffset)];
    constexpr int kStride = sizeof(ImDrawVert);
    SDL_RenderGeometryRaw(renderer, imgui::texture_of(command), &first.pos.x, kStride,
                          reinterpret_cast<const SDL_Color*>(&first.col), kStride, &first.uv.x,
                          kStride, list.VtxBuffer.Size - command.VtxOffset,
                          list.IdxBuffer.Data + command.IdxOffset, command.ElemCount,
                          sizeof(ImDrawIdx));
  }
  SDL_RenderSetClipRect(renderer, nullptr);
}

const char* text_to_paste() {
  static std::string kept;  // ImGui reads it after the call.
  // A field would drop line breaks, and so join the words on either side of one.
  kept = clean_text(clipboard_text());
  return kept.c_str();
}

}  // namespace

std::string clipboard_text() { return Owned<char>(SDL_GetClipboardText()).get(); }

Gui::Gui(const Screen& screen) : screen_(screen) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  io.IniFilename = nullptr;
  io.ConfigFlags = ImGuiConfigFlags_NavEnableKeyboard;
  io.BackendFlags = ImGuiBackendFlags_RendererHasVtxOffset;
  imgui::set_up(text_to_paste, [](const char* text) { SDL_SetClipboardText(text); });
}

void Gui::handle(const SDL_Event& event) {
  text_entry_.handle(event);
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      keys_.handle(event.key, text_entry_.typing());
      break;
    case SDL_MOUSEMOTION:
      imgui::set_mouse_position(ImVec2(event.motion.x, event.motion.y) *
                                screen_.pixels_per_point());
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      imgui::set_mouse_position(ImVec2(event.button.x, event.button.y) *
                                screen_.pixels_per_point());
      if (event.button.button == SDL_BUTTON_LEFT) imgui::set_mouse_button(event.button.state != 0);
      break;
    case SDL_MOUSEWHEEL:
      imgui::turn_mouse_wheel(event.wheel.preciseY);
      break;
    default:
      break;
  }
}

void Gui::begin_frame(const Controls& controls, float seconds, int text_percent, bool page_open) {
  ImGuiIO& io = ImGui::GetIO();
  const Size size = screen_.size();
  io.DisplaySize = ImVec2(size.width, size.height);
  io.DeltaTime = std::max(seconds, 1e-4F);
  const bool typing = text_entry_.typing();
  const std::optional<PadCommand> command = pad_.update(controls, seconds, page_open);
  keys_.begin_frame(text_entry_.begin_frame(command, controls.pad_in_use()), typing);

  // A slider that changes the text's size must not move while it is being dragged.
  if (body_pixels_ == 0 || !io.MouseDown[0]) body_pixels_ = body_pixels_for(size, text_percent);
  fonts_.prepare(screen_, body_pixels_);
  apply_theme(body_pixels_);
  if (portraits_.size() > kMaxPortraits) portraits_.clear();
  if (settling()) --settling_frames_;
  ImGui::NewFrame();
}

void Gui::end_frame() {
  text_entry_.end_frame(screen_.pixels_per_point());
  ImGui::Render();
  if (!screen_.visible()) return;
  const ImDrawData& data = *ImGui::GetDrawData();
  for (int i = 0; i < data.CmdListsCount; ++i) draw(screen_.renderer(), *data.CmdLists[i]);
}

void Gui::trace_focus(std::string_view name) {
  if (settling()) focus_ = 0;
  if (settling() || !ImGui::IsItemFocused() || focus_ == ImGui::GetItemID()) return;
  focus_ = ImGui::GetItemID();
  log(Severity::Debug, "focus: {}", name);
}

Picture Gui::upload(const Image& image) const {
  return {screen_.upload(image), ImVec2(image.width, image.height)};
}

const Picture& Gui::icon(const ItemAppearance& item) {
  const auto [entry, added] = icons_.try_emplace(item);
  if (added) entry->second = upload(trimmed(item_picture(item), kWholeHeight));
  return entry->second;
}

const Picture& Gui::portrait(const std::shared_ptr<const Avatar>& avatar, std::uint32_t look,
                             bool stone, Framing framing) {
  const auto [entry, added] = portraits_.try_emplace({avatar, look, stone, framing});
  if (added) {
    const Image figure = undercroft::portrait(avatar ? *avatar : default_avatar(look), stone);
    // A bust is as tall as it is wide, and a little more.
    entry->second = upload(trimmed(figure, framing == Framing::Bust ? 1.3F : kWholeHeight));
  }
  return entry->second;
}

}  // namespace undercroft::window::ui
