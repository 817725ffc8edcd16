// `check` and `regenerate`: detecting damage to a stored world, and repairing it.
#include "app/cli/command.h"
#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"
#include "replica/peer/stored_identity.h"
#include "storage/data_directory.h"

namespace undercroft::cli {
namespace {

/// Fails with the reason why this program cannot grow the world's dungeon.
Result<Dungeon> regrow(const storage::WorldHeader& header) {
  if (!header.seed) return fail("it was imported, so no seed makes its dungeon");
  Dungeon dungeon = generate_dungeon(*header.seed, header.rules);
  if (digest_of(dungeon) == header.dungeon) return dungeon;
  if (header.generator == kGeneratorVersion) {
    return fail("seed {} grows a different dungeon on this machine", *header.seed);
  }
  return fail("its dungeon was grown by generator version {}, and this program has version {}",
              header.generator, kGeneratorVersion);
}

void print_comparison(const storage::WorldContents& world) {
  if (const Result<Dungeon> regrown = regrow(world.header)) {
    fmt::print("Seed {} grows the very dungeon that \"{}\" holds.\n", *world.header.seed,
               world.name);
  } else {
    fmt::print("\"{}\" cannot be grown again: {}.\n", world.name, regrown.error().message);
  }
  fmt::print("Everything stored is sound, so nothing was changed.\n");
}

void print_kept_progress(const storage::Salvage& found) {
  if (found.complete) {
    fmt::print("All progress was kept.\n");
    return;
  }
  if (found.entries.empty()) {
    fmt::print("No progress could be verified, so the world is as it began.\n");
  } else {
    fmt::print("The {} entries of progress that could be verified were kept. Some may be lost.\n",
               found.entries.size());
  }
  fmt::print("Join a friend who has this world, and all that they know of it comes back.\n");
}

Result<void> repair(const storage::DataDirectory& directory, const std::string& name) {
  const Result<storage::Salvage> found = directory.salvage(name);
  if (!found) return fail(found);
  if (!found->header) {
    return fail(
        "\"{}\" cannot be repaired here: both copies of its header, with its seed and rules, are "
        "lost. Its files are untouched. Join a friend who has it, to get a new copy",
        found->name);
  }
  const Result<Dungeon> regrown = regrow(*found->header);
  if (!regrown && !found->dungeon) {
    return fail(
        "\"{}\" cannot be repaired here: the stored dungeon is damaged, and {}. Its files are "
        "untouched. Join a friend who has it: that restores the dungeon and keeps your progress",
        found->name, regrown.error().message);
  }
  const auto rebuilt =
      directory.rebuild(found->name, *found->header, regrown ? *regrown : *found->dungeon);
  if (!rebuilt) return fail(rebuilt);
  if (regrown) {
    fmt::print("Repaired \"{}\", with its dungeon grown again from seed {}.\n", found->name,
               *found->header->seed);
  } else {
    fmt::print("Repaired \"{}\" around its stored dungeon, which was unharmed.\n", found->name);
  }
  print_kept_progress(*found);
  return {};
}

Result<void> check_identity(const storage::DataDirectory& directory,
                            const storage::WorldContents& world) {
  const auto secret = directory.identity();
  if (!secret) return fail(secret);
  std::optional<net::PublicKey> me;
  if (*secret) me = net::identity_from(**secret).public_key;
  if (const auto certain = new_player_warning(directory, world, me, /*headless=*/true)) {
    return fail("{}", *certain);
  }
  if (const auto likely = new_player_warning(directory, world, me, /*headless=*/false)) {
    fmt::print(stderr, "Note, unless this is a server: {}.\n", *likely);
  }
  return {};
}

class WorldCommand : public Command {
 public:
  std::vector<Argument> arguments() override {
    return {{"WORLD", "", "The world's name", &name_, true}};
  }

 protected:
  std::string name_;
};

class Check : public WorldCommand {
 public:
  Result<void> run(const std::filesystem::path& data) override {
    const storage::DataDirectory directory(data);
    const Result<storage::WorldContents> world = directory.read(name_);
    if (!world) return fail(world);
    if (auto identity = check_identity(directory, *world); !identity) return identity;
    fmt::print("\"{}\" is sound: its header, its rules, its dungeon and {} entries of progress.\n",
               world->name, world->entries.size());
    return {};
  }
};

class Regenerate : public WorldCommand {
 public:
  Result<void> run(const std::filesystem::path& data) override {
    const storage::DataDirectory directory(data);
    const Result<storage::WorldContents> world = directory.read(name_);
    if (!world)
      return world.error().code == code::kDamaged ? repair(directory, name_) : fail(world);
    print_comparison(*world);
    return {};
  }
};

const Registration<Check> kCheck("check", "Verify everything that is stored of a world");
const Registration<Regenerate> kRegenerate(
    "regenerate", "Grow a world's dungeon again from its seed, and repair a damaged copy");

}  // namespace
}  // namespace undercroft::cli
