// Every key of a ruleset, with its limits and the member of Rules that it stands for. Reading,
// printing, checking and the canonical bytes all follow from this one description.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/ruleset/field.h"
#include "engine/ruleset/rules.h"

namespace undercroft::ruleset {

inline constexpr std::size_t kMaxKindNameLength = 32;

/// One table of a file.
struct Section {
  std::string path;  ///< Such as "monsters.rat". Empty for the keys before the first table.
  std::vector<Field> fields;

  /// Null if it has no such key.
  [[nodiscard]] const Field* find(std::string_view key) const;
};

/// The sections of one Rules, whose fields refer to it and to this. Its kinds must keep their names
/// and places meanwhile.
class Schema {
 public:
  explicit Schema(Rules& rules);
  Schema(const Schema&) = delete;
  Schema& operator=(const Schema&) = delete;

  /// Those that are not about one kind.
  [[nodiscard]] std::vector<Section> general() const;
  [[nodiscard]] Section of(MonsterKind kind) const;
  /// Which fields apply depends on the item's use at this moment.
  [[nodiscard]] Section of(ItemKind kind) const;
  /// All of the above.
  [[nodiscard]] std::vector<Section> sections() const;
  /// The same, without the fields that do not apply.
  [[nodiscard]] std::vector<Section> figures() const;

 private:
  Rules& rules_;
  std::vector<std::string_view> monster_names_;
  std::vector<std::string_view> item_names_;
};

template <typename Traits>
std::vector<std::string_view> names_of(const std::vector<Traits>& kinds) {
  std::vector<std::string_view> names;
  names.reserve(kinds.size());
  for (const Traits& kind : kinds) names.emplace_back(kind.name);
  return names;
}

/// Small letters, digits and underscores, beginning with a letter.
bool is_kind_name(std::string_view name);

/// The order that gives kinds their numbers: those of kinds.h, and then the others by name.
std::vector<std::string> in_numbered_order(std::span<const std::string_view> standard,
                                           const std::set<std::string>& names);

struct Mistake {
  std::string path;
  std::string key;        ///< Empty if it is about the whole table.
  std::string what;       ///< A clause that follows the path and the key.
  bool is_unset = false;  ///< The figure is needed, and has no value.

  [[nodiscard]] std::string sentence() const;
};

/// The first figure that is out of bounds, or that contradicts another.
std::optional<Mistake> find_mistake(Rules rules);

}  // namespace undercroft::ruleset
