// From a TOML tree to Rules. Nothing depends on the order of the file: all kinds are named and
// numbered first, and a kind is filled in only after the one that it is `like`.
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "base/nearest_name.h"
#include "engine/rules/being.h"
#include "engine/ruleset/rules_toml.h"
#include "engine/ruleset/schema.h"
#include "engine/ruleset/toml_tree.h"
#include "engine/world/cell_kind.h"

namespace undercroft::ruleset {
namespace {

using Names = std::vector<std::string_view>;

/// Of what a message repeats from the file.
constexpr std::size_t kMaxQuotedLength = 40;

tl::unexpected<Error> unknown_name(int line, std::string_view typed, std::string_view what,
                                   std::span<const std::string_view> valid,
                                   std::string_view advice = {}) {
  return fail_at(line, R"("{}" is no {}; did you mean "{}"?{})", typed.substr(0, kMaxQuotedLength),
                 what, nearest_name(typed, valid), advice);
}

/// Maps and the line protocol name these beside monsters and items.
bool is_reserved(std::string_view name) {
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"player", "fallen", "statue", "open_door", "ping", "lock", "warp"});
  return std::ranges::count(kOthers, name) > 0 ||
         std::ranges::count(kCellKinds, name, &CellTraits::name) > 0 ||
         std::ranges::count(kFixtureKinds, name, &FixtureTraits::name) > 0;
}

/// The number of names, if it is none of them.
int place_in(std::span<const std::string_view> names, std::string_view name) {
  return static_cast<int>(std::ranges::find(names, name) - names.begin());
}

std::optional<int> colour_in(std::string_view text) {
  constexpr std::size_t kDigits = 6;
  if (text.starts_with('#')) text.remove_prefix(1);
  const char* const first = text.data();
  int colour = 0;
  if (text.size() != kDigits ||
      std::from_chars(first, first + kDigits, colour, 16).ptr != first + kDigits) {
    return std::nullopt;
  }
  return colour;
}

/// Nothing if `node` is not of the field's form.
std::optional<int> number_in(const Node& node, const Field& field) {
  const bool is_integer = node.type == Node::Type::Integer && std::in_range<int>(node.number);
  const int number = static_cast<int>(node.number);
  switch (field.form) {
    case Form::Number:
      return is_integer ? std::optional(number) : std::nullopt;
    case Form::Ticks:
      if (!is_integer || number % kTickMs != 0) return std::nullopt;
      return static_cast<int>(number / kTickMs);
    case Form::Flag:
      return node.type == Node::Type::Boolean ? std::optional(number) : std::nullopt;
    case Form::Colour:
      return colour_in(node.text);
    case Form::Name:
      if (node.type != Node::Type::Text) return std::nullopt;
      return place_in(field.names, node.text);
  }
  return std::nullopt;
}

/// The nodes that each hold one number. A list of one may be written without its brackets.
std::span<const Node> entries_of(const Node& node, const Field& field) {
  if (field.shape == Shape::Optional && node.text == "none") return {};
  const bool takes_list = field.shape == Shape::List || field.shape == Shape::Range;
  if (takes_list && node.type == Node::Type::List) return node.children;
  return {&node, 1};
}

Result<void> read_field(const Node& node, const Field& field, const std::string& path) {
  const auto refuse = [&] {
    const Mistake mistake{path, node.key, "must be " + field.expectation()};
    return fail_at(node.line, "{}", mistake.sentence());
  };
  Numbers numbers;
  for (const Node& entry : entries_of(node, field)) {
    const std::optional<int> number = number_in(entry, field);
    if (!number) return refuse();
    if (field.form == Form::Name && *number > field.most) {
      return unknown_name(entry.line, entry.text, "choice for " + node.key, field.names);
    }
    numbers.push_back(*number);
  }
  if (!field.allows(numbers)) return refuse();
  field.set(numbers);
  return {};
}

Result<void> check_is_table(const Node& node, std::string_view path) {
  if (node.type == Node::Type::Table) return {};
  return fail_at(node.line, "{0} must be a table: write [{0}], and its keys on the lines below",
                 path);
}

/// Reads a table's keys into the section, apart from the `others`, which the caller reads.
Result<void> read_table(const Node& table, const Section& section, const Names& others) {
  if (auto is_table = check_is_table(table, section.path); !is_table) return is_table;
  for (const Node& node : table.children) {
    if (std::ranges::count(others, node.key) > 0) continue;
    const Field* field = section.find(node.key);
    if (field != nullptr && field->applies) {
      if (auto read = read_field(node, *field, section.path); !read) return read;
      continue;
    }
    Names valid = others;
    for (const Field& known : section.fields) {
      if (known.applies) valid.push_back(known.key);
    }
    if (field != nullptr) {
      return fail_at(node.line, "{} does not go with the use of {}, whose keys are {}", node.key,
                     section.path, fmt::join(valid, ", "));
    }
    if (section.path.empty()) return unknown_name(node.line, node.key, "table or setting", valid);
    return unknown_name(node.line, node.key, "key of " + section.path, valid);
  }
  return {};
}

/// What differs between the two sorts of kind.
template <typename KindType, typename Traits>
struct Sort {
  using Kind = KindType;
  std::string_view table;
  std::string_view noun;
  std::span<const std::string_view> standard;
  std::vector<Traits> Rules::* kinds;
};
constexpr Sort<MonsterKind, MonsterTraits> kMonsters{"monsters", "monster", kStandardMonsters,
                                                     &Rules::monsters};
constexpr Sort<ItemKind, ItemTraits> kItems{"items", "item", kStandardItems, &Rules::items};

class Parser {
 public:
  Parser(const Node& file, const Rules* base) : file_(file) {
    if (base != nullptr) base_ = *base;
  }

  Result<Rules> parse() && {
    Result<void> done = read_complete();
    if (done) done = name_kinds(kMonsters);
    if (done) done = name_kinds(kItems);
    if (done) done = check_names_differ();
    if (!done) return fail(done);
    const Schema schema(rules_);
    copy_base(schema);
    done = read_general(schema);
    if (done) done = read_kinds(kMonsters, schema);
    if (done) done = read_kinds(kItems, schema);
    if (!done) return fail(done);
    if (const std::optional<Mistake> mistake = find_mistake(rules_)) {
      return fail_at(line_for(*mistake), "{}", mistake->sentence());
    }
    return rules_;
  }

 private:
  /// The table at a path such as "monsters.rat"; null if the file lacks it.
  [[nodiscard]] const Node* table_at(std::string_view path) const {
    if (path.empty()) return &file_;
    const std::size_t dot = path.find('.');
    const Node* outer = file_.find(path.substr(0, dot));
    if (outer == nullptr || dot == std::string_view::npos) return outer;
    return outer->find(path.substr(dot + 1));
  }

  [[nodiscard]] std::span<const Node> tables_in(std::string_view path) const {
    const Node* outer = table_at(path);
    return outer != nullptr ? std::span(outer->children) : std::span<const Node>();
  }

  /// Of its key, or else of its table, or else of the word that makes the missing table a mistake.
  [[nodiscard]] int line_for(const Mistake& mistake) const {
    const Node* table = table_at(mistake.path);
    const Node* key = table != nullptr ? table->find(mistake.key) : nullptr;
    for (const Node* node : {key, table, file_.find("complete")}) {
      if (node != nullptr) return node->line;
    }
    return 1;
  }

  Result<void> read_complete() {
    const Node* complete = file_.find("complete");
    if (complete == nullptr) return {};
    if (complete->type != Node::Type::Boolean) {
      return fail_at(complete->line, "complete must be true or false");
    }
    if (complete->number != 0) base_.reset();
    return {};
  }

  template <typename AnySort>
  Result<void> name_kinds(const AnySort& sort) {
    std::set<std::string> names(sort.standard.begin(), sort.standard.end());
    if (base_) {
      for (const auto& kind : (*base_).*sort.kinds) names.insert(kind.name);
    }
    const std::vector<std::string> known(names.begin(), names.end());
    if (const Node* outer = file_.find(sort.table); outer && outer->type != Node::Type::Table) {
      return fail_at(outer->line, "write each {} as a table of its own: [{}.{}]", sort.noun,
                     sort.table, sort.standard.front());
    }
    for (const Node& table : tables_in(sort.table)) {
      if (table.type != Node::Type::Table) {
        return fail_at(table.line, "{} must stand under the {} that it is about, such as [{}.{}]",
                       table.key.substr(0, kMaxQuotedLength), sort.noun, sort.table,
                       sort.standard.front());
      }
      if (!names.insert(table.key).second) continue;
      if (auto valid = check_new_kind(table, sort.noun, Names(known.begin(), known.end())); !valid)
        return valid;
      if (names.size() > kMaxKinds) {
        return fail_at(table.line, "a ruleset has at most {} {}", kMaxKinds, sort.table);
      }
    }
    for (std::string& name : in_numbered_order(sort.standard, names)) {
      (rules_.*sort.kinds).push_back({.name = std::move(name)});
    }
    return {};
  }

  [[nodiscard]] Result<void> check_new_kind(const Node& table, std::string_view noun,
                                            const Names& known) const {
    if (!is_kind_name(table.key)) {
      return fail_at(table.line,
                     "a kind's name begins with a letter, and has up to {} of a to z, 0 to 9 and _",
                     kMaxKindNameLength);
    }
    // A complete file may come from a release in which that name was still free.
    if (base_ && is_reserved(table.key)) {
      return fail_at(table.line, "\"{}\" already names something else in the game: choose another",
                     table.key);
    }
    if (table.find("like") != nullptr || table.find("look") != nullptr) return {};
    const std::string advice = fmt::format(" To add a kind, give it a line such as: like = \"{}\"",
                                           nearest_name(table.key, known));
    return unknown_name(table.line, table.key, noun, known, advice);
  }

  [[nodiscard]] Result<void> check_names_differ() const {
    for (const auto& sort : {kMonsters.table, kItems.table}) {
      for (const Node& table : tables_in(sort)) {
        if (!rules_.monster_named(table.key) || !rules_.item_named(table.key)) continue;
        return fail_at(table.line, "\"{}\" cannot name both a monster and an item", table.key);
      }
    }
    return {};
  }

  /// Added kinds may have renumbered those of the base, so whatever refers to one goes by its name.
  void copy_base(const Schema& schema) {
    if (!base_) return;
    const std::vector<Section> sections = schema.sections();
    const Schema base_schema(*base_);
    for (const Section& from : base_schema.figures()) {
      const Section& to = *std::ranges::find(sections, from.path, &Section::path);
      for (const Field& source : from.fields) {
        const Field& target = *to.find(source.key);
        Numbers numbers = source.get();
        if (source.form == Form::Name) {
          for (int& number : numbers) number = place_in(target.names, source.names[number]);
        }
        target.set(numbers);
      }
    }
  }

  Result<void> read_general(const Schema& schema) {
    const Names at_top{"complete",     "player",        "dungeon",   "loot",
                       "difficulties", kMonsters.table, kItems.table};
    if (const Node* outer = file_.find("difficulties")) {
      const Names valid(kDifficultyNames.begin(), kDifficultyNames.end());
      if (auto read = read_table(*outer, {"difficulties"}, valid); !read) return read;
    }
    for (const Section& section : schema.general()) {
      const Node* table = table_at(section.path);
      if (table == nullptr) continue;
      if (auto read = read_table(*table, section, table == &file_ ? at_top : Names()); !read)
        return read;
    }
    return {};
  }

  template <typename AnySort>
  Result<void> read_kinds(const AnySort& sort, const Schema& schema) {
    for (const Node& table : tables_in(sort.table)) {
      if (auto read = read_kind(sort, schema, table); !read) return read;
    }
    return {};
  }

  /// It recurses once for each kind in a chain of `like`.
  template <typename AnySort>
  Result<void> read_kind(const AnySort& sort, const Schema& schema, const Node& table) {
    if (!progress_.try_emplace(&table, Progress::Begun).second) return {};
    const Names names = names_of(rules_.*sort.kinds);
    const auto section_of = [&](std::string_view name) {
      return schema.of(static_cast<typename AnySort::Kind>(place_in(names, name)));
    };

    if (const Node* like = table.find("like")) {
      if (like->type != Node::Type::Text) return fail_at(like->line, "like takes a name in quotes");
      if (std::ranges::count(names, like->text) == 0) {
        return unknown_name(like->line, like->text, sort.noun, names);
      }
      if (const Node* model = file_.find(sort.table)->find(like->text)) {
        if (auto read = read_kind(sort, schema, *model); !read) return read;
        if (progress_[model] != Progress::Done) {
          return fail_at(like->line, "{} is like {}, which leads back to {}", table.key, like->text,
                         table.key);
        }
      }
      copy_figures(section_of(like->text), section_of(table.key));
    }
    // An item's use decides which of its other keys apply.
    if (const Node* use = table.find("use"); use != nullptr && sort.table == kItems.table) {
      const Section section = section_of(table.key);
      if (auto read = read_field(*use, *section.find("use"), section.path); !read) return read;
    }
    progress_[&table] = Progress::Done;
    return read_table(table, section_of(table.key), {"like"});
  }

  static void copy_figures(const Section& from, const Section& to) {
    for (const Field& field : from.fields) {
      if (field.applies) to.find(field.key)->set(field.get());
    }
  }

  enum class Progress : std::uint8_t { Begun, Done };

  const Node& file_;
  std::optional<Rules> base_;
  Rules rules_;
  std::map<const Node*, Progress> progress_;  ///< Of the kinds' tables.
};

}  // namespace
}  // namespace undercroft::ruleset

namespace undercroft {

Result<Rules> parse_rules(std::string_view text, const Rules* base) {
  return ruleset::parse_toml(text).and_then(
      [base](const ruleset::Node& file) { return ruleset::Parser(file, base).parse(); });
}

}  // namespace undercroft
