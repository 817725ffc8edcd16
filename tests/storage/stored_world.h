// A data directory for the store's tests, and a small world to put in it.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "engine/world/dungeon_bytes.h"
#include "storage/data_directory.h"
#include "tests/support/disk.h"
#include "tests/support/drawn_dungeon.h"
#include "tests/support/paths.h"

namespace undercroft::storage {

namespace fs = std::filesystem;

using State = std::map<std::pair<Table, std::string>, std::string>;

inline Entry fact(std::string_view key, std::string_view value, Table table = Table::Facts) {
  return {table, to_bytes(as_bytes(key)), to_bytes(as_bytes(value))};
}

inline State state_of(std::span<const Entry> entries, State state = {}) {
  for (const Entry& entry : entries) {
    state[{entry.table, std::string(as_text(entry.key))}] = as_text(entry.value);
  }
  return state;
}

template <typename T>
std::string code_of(const Result<T>& result) {
  return result ? "ok" : result.error().code;
}

template <typename T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view words) {
  if (result) return testing::AssertionFailure() << "it succeeded";
  if (result.error().message.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it said: " << result.error().message;
}

class StoredWorldTest : public testing::Test {
 protected:
  [[nodiscard]] OpenWorld create(std::string_view name = "crypt") const {
    return data.create(name, header, *dungeon).value();
  }
  /// Commits, and keeps `expected` in step.
  void commit(WorldStore& store, const std::vector<Entry>& entries) {
    const Result<void> committed = store.commit(entries);
    ASSERT_TRUE(committed) << committed.error().message;
    expected = state_of(entries, std::move(expected));
  }
  [[nodiscard]] State stored() const { return state_of(data.read("crypt").value().entries); }

  test::Scratch scratch;
  DataDirectory data{scratch.path() / "data"};
  fs::path folder = data.root() / "worlds" / "crypt";
  fs::path database = folder / "data.mdb";
  std::shared_ptr<Dungeon> dungeon = test::drawn_dungeon({{"#####", "#@.*#", "#####"}});
  WorldHeader header{.id = {1, 2, 3},
                     .seed = (std::uint64_t{1} << 63) + 5,
                     .generator = 1,
                     .dungeon = digest_of(*dungeon),
                     .peaceful = true,
                     .key = "open-sesame"};
  State expected;
};

}  // namespace undercroft::storage
