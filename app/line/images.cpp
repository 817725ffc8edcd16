#include "app/line/images.h"

#include "formats/pictures/png_encoder.h"
#include "view/gallery.h"

namespace undercroft::line {
namespace {

std::optional<Artwork> find_portrait(std::string_view name, const Snapshot& world) {
  std::vector<const Avatar*> avatars{world.me.avatar.get()};
  for (const PlayerView& player : world.players) avatars.push_back(player.avatar.get());
  for (const Avatar* avatar : avatars) {
    for (const bool stone : {false, true}) {
      if (avatar != nullptr && image_of(*avatar, stone) == name) return portrait(*avatar, stone);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string image_of(const Avatar& avatar, bool stone) {
  return fmt::format("{}.{:016x}", stone ? "statue" : "player", checksum_of(encode_avatar(avatar)));
}

Result<std::string> transmit_line(std::string_view name, const Snapshot& world) {
  std::optional<Artwork> artwork = find_artwork(*world.rules, name);
  if (!artwork) artwork = find_portrait(name, world);
  if (!artwork) return fail_as(code::kUnknownImage, "there is no image named \"{}\"", name);

  if (const auto* image = std::get_if<Image>(&*artwork)) {
    return fmt::format("TRANSMIT {} png {}", name, to_base64(formats::encode_png(*image)));
  }
  std::string line = fmt::format("TRANSMIT {} anim", name);
  for (const AnimationFrame& frame : std::get<Animation>(*artwork)) {
    line += fmt::format(" {} {}", frame.duration_ms, frame.image);
  }
  return line;
}

}  // namespace undercroft::line
