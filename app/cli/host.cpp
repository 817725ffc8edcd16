// undercroft host [WORLD] [--seed S] [--rules FILE]
#include "app/cli/play.h"
#include "app/cli/rules_arguments.h"
#include "generator/seed.h"

namespace undercroft::cli {
namespace {

class Host final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return play_.appended_to(rules_.appended_to({
        {"WORLD", "", "Its name on this machine (the world played last)", &world_.world},
        {"--seed", "S", "Any text or number that a new dungeon grows from (a random one)", &seed_},
        {"--peaceful", "", "In a new world, monsters do no harm", &world_.peaceful},
        {"--open", "", "A new world has no key: whoever can reach it may join", &world_.open},
    }));
  }

  Result<void> run(const std::filesystem::path& data) override {
    if (seed_) world_.seed = parse_seed(*seed_);
    const Result<std::optional<Ruleset>> rules = rules_.read_file();
    if (!rules) return fail(rules);
    world_.rules = *rules;
    world_.difficulty = rules_.difficulty();
    return play_.play(data,
                      [&](const PeerOptions& options) { return Peer::host(options, world_); });
  }

 private:
  HostOptions world_;
  std::optional<std::string> seed_;
  RulesArguments rules_;
  PlayArguments play_;
};

const Registration<Host> kHost("host", "Create or resume a world, and print its invite");

}  // namespace
}  // namespace undercroft::cli
