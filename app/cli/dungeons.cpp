// `generate` and `map`: dungeons as lines, text, JSON and pictures.

#include <cstdio>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>

#include "app/cli/dungeon_source.h"
#include "base/compress.h"
#include "base/files.h"
#include "base/os/terminal.h"
#include "base/overloaded.h"
#include "base/text.h"
#include "engine/world/dungeon_bytes.h"
#include "formats/pictures/png_encoder.h"
#include "generator/checker.h"
#include "generator/generator.h"
#include "generator/seed.h"
#include "view/map_picture.h"

namespace undercroft::cli {
namespace {

using Json = nlohmann::ordered_json;

Json summary_of(const Dungeon& dungeon, std::optional<std::uint64_t> seed,
                std::uint32_t generator) {
  const Bytes canonical = encode_dungeon(dungeon);
  return {{"seed", seed ? Json(std::to_string(*seed)) : Json()},
          {"generator", generator},
          {"digest", to_hex(digest_of(canonical))},
          {"rules", to_hex(digest_of(dungeon.rules))},
          {"stored_bytes", compress(canonical).size()}};
}

std::vector<std::string> rows_of(const Level& level) {
  std::vector<std::string> rows(kSide);
  for (int i = 0; i < kCells; ++i) rows[i / kSide] += traits(level.cells[i]).symbol;
  return rows;
}

Json level_json(const Level& level, int number, const Rules& rules) {
  const auto place = [number](Cell cell) { return Json{cell.x, cell.y, number}; };
  const Overloaded name{[](FixtureKind kind) { return name_of(kind); },
                        [&](auto kind) { return std::string_view(rules.of(kind).name); }};
  const auto things = [&](const auto& list) {
    Json all = Json::array();
    for (const auto& thing : list) {
      all.push_back({{"kind", name(thing.kind)}, {"at", place(thing.cell)}});
    }
    return all;
  };
  Json locks = Json::array();
  for (const Lock& lock : level.locks) {
    locks.push_back({{"door", place(lock.door)}, {"key", place(lock.key)}});
  }
  return {{"level", number},
          {"theme", name_of(level.theme)},
          {"rows", rows_of(level)},
          {"start", place(level.start)},
          {"exit", place(level.exit)},
          {"locks", locks},
          {"monsters", things(level.monsters)},
          {"items", things(level.items)},
          {"fixtures", things(level.fixtures)}};
}

std::string json_map(const LoadedDungeon& loaded, int first, int count) {
  Json json = summary_of(*loaded.dungeon, loaded.seed, loaded.generator);
  json["depth"] = loaded.dungeon->depth;
  for (const CellTraits& kind : kCellKinds) {
    json["legend"][std::string(1, kind.symbol)] = {{"name", kind.name},
                                                   {"walk", kind.walk},
                                                   {"sight", kind.sight},
                                                   {"shot", kind.shot},
                                                   {"fall", kind.fall}};
  }
  for (int number = first; number < first + count; ++number) {
    json["levels"].push_back(
        level_json(loaded.dungeon->levels[number], number, *loaded.dungeon->rules));
  }
  return json.dump() + '\n';
}

/// "3 rat, 1 bat", in the order of their kinds.
template <typename Thing>
std::string count_by_kind(const std::vector<Thing>& things, const Rules& rules) {
  std::map<decltype(Thing::kind), int> counts;
  for (const Thing& thing : things) ++counts[thing.kind];
  std::string text;
  for (const auto& [kind, count] : counts) {
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, rules.of(kind).name);
  }
  return text.empty() ? "none" : text;
}

std::string text_map(const Dungeon& dungeon, int first, int count) {
  std::string text;
  for (int number = first; number < first + count; ++number) {
    const Level& level = dungeon.levels[number];
    text += fmt::format("Level {}: {}, from {},{} to {},{}\n", number, name_of(level.theme),
                        level.start.x, level.start.y, level.exit.x, level.exit.y);
    for (const std::string& row : rows_of(level)) text += row + '\n';
    for (const Lock& lock : level.locks) {
      text += fmt::format("Lock at {},{}; its key at {},{}\n", lock.door.x, lock.door.y, lock.key.x,
                          lock.key.y);
    }
    text +=
        fmt::format("Monsters: {}\nItems: {}\n\n", count_by_kind(level.monsters, *dungeon.rules),
                    count_by_kind(level.items, *dungeon.rules));
  }
  for (std::size_t i = 0; i < kCellKinds.size(); ++i) {
    const bool ends_line = i % 5 == 4 || i + 1 == kCellKinds.size();
    text += fmt::format("{} {:{}}{}", kCellKinds[i].symbol, kCellKinds[i].name, ends_line ? 1 : 17,
                        ends_line ? "\n" : "");
  }
  return text;
}

class Generate : public Command {
 public:
  std::vector<Argument> arguments() override {
    return rules_.appended_to(
        {{"--seed", "S", "The first seed: a number, or any text", &seed_, true},
         {"--count",
          "N",
          "How many seeds, counting up from S",
          &count_,
          false,
          {},
          std::pair{1, std::numeric_limits<int>::max()}},
         {"--json", "", "Print a JSON object on each line", &json_}});
  }

  Result<void> run(const std::filesystem::path& /*data*/) override {
    const Result<Ruleset> rules = rules_.load();
    if (!rules) return fail(rules);
    const std::uint64_t first = parse_seed(seed_);
    for (int i = 0; i < count_; ++i) {
      const std::uint64_t seed = first + i;
      const Dungeon dungeon = generate_dungeon(seed, *rules);
      if (const Result<void> checked = check_dungeon(dungeon); !checked) {
        return fail("seed {}: {}", seed, checked.error().message);
      }
      const Json summary = summary_of(dungeon, seed, kGeneratorVersion);
      if (json_) {
        fmt::print("{}\n", summary.dump());
      } else {
        fmt::print("seed {}  generator {}  digest {}  {} bytes stored\n", seed, kGeneratorVersion,
                   summary["digest"].get<std::string>(), summary["stored_bytes"].get<int>());
      }
    }
    return {};
  }

 private:
  std::string seed_;
  int count_ = 1;
  bool json_ = false;
  RulesArguments rules_;
};

class Map : public Command {
 public:
  std::vector<Argument> arguments() override {
    std::vector<Argument> all = source_.arguments();
    all.push_back({"--level",
                   "L",
                   "One level, from 0 at the top; otherwise all of them",
                   &level_,
                   false,
                   {},
                   std::pair{0, kLevels - 1}});
    all.push_back({"--format",
                   "FORMAT",
                   "By default what FILE's ending says, or else text",
                   &format_,
                   false,
                   {"text", "json", "png"}});
    all.push_back({"-o,--output", "FILE", "Write here, and not to standard output", &output_});
    return all;
  }

  Result<void> run(const std::filesystem::path& data) override {
    const Result<LoadedDungeon> loaded = source_.load(data);
    if (!loaded) return fail(loaded);
    const Dungeon& dungeon = *loaded->dungeon;
    const int first = level_.value_or(0);
    if (first >= dungeon.depth) {
      return fail("level {} is solid rock: this dungeon ends at level {}", first,
                  dungeon.depth - 1);
    }
    const int count = level_ ? 1 : dungeon.depth;

    const std::string format = format_ ? "." + *format_ : extension();
    if (format == ".json") return write_output(as_bytes(json_map(*loaded, first, count)));
    if (format != ".png") return write_output(as_bytes(text_map(dungeon, first, count)));
    if (!output_ && os::output_is_terminal()) {
      return fail_as(code::kUsage, "a picture is no use in a terminal: add -o FILE");
    }
    return write_output(formats::encode_png(draw_maps(dungeon, first, count)));
  }

 private:
  [[nodiscard]] std::string extension() const {
    return fold_text(std::filesystem::path(output_.value_or("")).extension().string());
  }

  [[nodiscard]] Result<void> write_output(ByteView bytes) const {
    if (output_) return write_file(*output_, bytes);
    if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size()) return {};
    return fail("cannot write to standard output");
  }

  DungeonSource source_;
  std::optional<int> level_;
  std::optional<std::string> format_;
  std::optional<std::string> output_;
};

const Registration<Generate> kGenerate("generate", "Grow and check dungeons, without storing them");
const Registration<Map> kMap("map", "Draw a dungeon as text, JSON or a picture");

}  // namespace
}  // namespace undercroft::cli
