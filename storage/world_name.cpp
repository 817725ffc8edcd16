#include "storage/world_name.h"

#include <algorithm>
#include <array>

#include "base/key_text.h"
#include "base/os/system.h"
#include "base/os/windows_quoting.h"
#include "base/text.h"
#include "base/utf8.h"

namespace undercroft::storage {
namespace {

constexpr std::size_t kSuffixCharacters = 6;
constexpr std::string_view kRefusedByWindows = R"(\<>:"|?*)";
/// All that is ever escaped, which includes the first letters of the devices' names.
constexpr std::string_view kEscapable = R"(%/.\<>:"|?*ACLNPaclnp)";

std::string escape_of(char letter) { return fmt::format("%{:02X}", static_cast<int>(letter)); }

std::string escape_all(std::string_view text, std::string_view letters) {
  std::string escaped;
  for (const char letter : text) {
    escaped +=
        letters.find(letter) == std::string_view::npos ? std::string{letter} : escape_of(letter);
  }
  return escaped;
}

/// Windows takes these for devices in any folder, in any case, and with any ending.
bool names_a_device(std::string_view folder_name) {
  std::string stem(folder_name.substr(0, folder_name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  for (char& letter : stem) {
    if (letter >= 'a' && letter <= 'z') letter += 'A' - 'a';
  }
  constexpr auto kDevices =
      std::to_array<std::string_view>({"CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"});
  constexpr auto kPortNumbers = std::to_array<std::string_view>(
      {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"});
  const bool is_port = stem.starts_with("COM") || stem.starts_with("LPT");
  return is_port ? std::ranges::count(kPortNumbers, stem.substr(3)) > 0
                 : std::ranges::count(kDevices, stem) > 0;
}

}  // namespace

std::string safe_world_name(std::string_view text) {
  std::string name = without_keys(clean_text(text));
  std::ranges::replace(name, '/', '-');
  // At the front, a dash would read as an option and dots as a path.
  name.erase(0, name.find_first_not_of("-. "));
  name = first_characters(name, kMaxWorldNameCharacters - kSuffixCharacters);
  return checked_world_name(name).value_or("world");
}

Result<std::string> checked_world_name(std::string_view text) {
  std::string name = clean_text(text);
  if (fold_text(name).empty()) return fail("a world's name cannot be blank");
  if (const std::size_t length = count_characters(name); length > kMaxWorldNameCharacters) {
    return fail("a world's name may have at most {} characters, and this one has {}",
                kMaxWorldNameCharacters, length);
  }
  if (holds_key(name)) {
    return fail_as(code::kUsage,
                   "that looks like a key or an invite, which cannot name a world. To use an "
                   "invite: undercroft join INVITE");
  }
  return name;
}

std::string folder_name_of(std::string_view world_name) {
  std::string folder = escape_all(world_name, "%/");
  if (folder.starts_with('.')) folder.replace(0, 1, escape_of('.'));
  return portable_folder_name(folder);
}

std::string portable_folder_name(std::string_view folder_name) {
  std::string folder = escape_all(folder_name, kRefusedByWindows);
  if (folder.ends_with('.')) folder.replace(folder.size() - 1, 1, escape_of('.'));
  if (names_a_device(folder)) folder.replace(0, 1, escape_of(folder.front()));
  return folder;
}

std::string world_name_of(std::string_view folder_name) {
  std::string name;
  while (!folder_name.empty()) {
    const auto escaped = std::ranges::find(kEscapable, folder_name.substr(0, 3), escape_of);
    const bool plain = escaped == kEscapable.end();
    name += plain ? folder_name.front() : *escaped;
    folder_name.remove_prefix(plain ? 1 : 3);
  }
  return clean_text(name);
}

std::string as_argument(std::string_view world_name) {
  std::string word = world_name.starts_with('-') ? "-- " : "";
  if (world_name.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string_view::npos) {
    return word.append(world_name);
  }
  if (os::kIsWindows) return word + os::quoted_for_windows(world_name);
  word += '\'';
  for (const char letter : world_name) {
    if (letter == '\'') word += R"('\')";
    word += letter;
  }
  return word += '\'';
}

}  // namespace undercroft::storage
