// Parses the command line, runs the command, and turns its result into an exit status.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <exception>
#include <system_error>

#include "app/cli/command.h"
#include "app/cli/network_arguments.h"
#include "app/cli/stray_keys.h"
#include "base/key_text.h"
#include "base/os/program.h"
#include "base/os/system.h"
#include "base/text.h"
#include "storage/data_directory.h"

namespace undercroft::cli {

std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> entries;
  return entries;
}

namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

void declare(CLI::App& app, const Argument& argument) {
  CLI::Option* option = std::visit(
      [&]<typename T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(argument.names, *target, argument.help);
        } else {
          return app.add_option(argument.names, *target, argument.help);
        }
      },
      argument.target);
  option->required(argument.required)->type_name(argument.value);
  if (!argument.choices.empty()) {
    option->transform(CLI::IsMember(argument.choices, CLI::ignore_case));
  }
  if (argument.range) {
    option->check(CLI::Range(argument.range->first, argument.range->second).description(""));
  }
}

int report(const Error& error) {
  os::show_fatal_error(without_keys(clean_text(error.message)).c_str());
  return error.code == code::kUsage ? kWrongUsage : kFailed;
}

/// The standard library's own words for these two do not name the cause.
std::string describe(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "there is not enough memory. Free some" + os::or_raise("`ulimit -v`");
  }
  const auto* system = dynamic_cast<const std::system_error*>(&error);
  if (system != nullptr && system->code() == std::errc::resource_unavailable_try_again) {
    return "cannot start a thread. Free some memory" + os::or_raise("`ulimit -v` or `ulimit -u`");
  }
  return without_keys(error.what());
}

int run(std::vector<std::string> words) {
  mark_bare_stun_option(words);
  CLI::App app("A peer-to-peer dungeon for small groups. With no command, opens the menu.",
               "undercroft");
  app.set_version_flag("--version", "undercroft " UNDERCROFT_VERSION);
  app.require_subcommand(0, 1);
  app.fallthrough();
  // On Windows it would take a path that starts with a slash for an option.
  app.allow_windows_style_options(false);
  std::optional<std::string> data;
  const Argument data_argument{"--data", "DIR",
                               os::kIsWindows
                                   ? R"(Holds your identity and worlds (%LOCALAPPDATA%\undercroft))"
                                   : "Holds your identity and worlds ($XDG_DATA_HOME/undercroft)",
                               &data};
  declare(app, data_argument);

  std::ranges::sort(commands(), {}, &CommandEntry::name);
  std::map<std::string, std::unique_ptr<Command>> made;
  for (const CommandEntry& entry : commands()) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
    made[entry.name] = entry.make();
    for (const Argument& argument : made[entry.name]->arguments()) declare(*subcommand, argument);
  }

  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& shown) {
    return app.exit(shown);
  } catch (const CLI::ParseError& error) {
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && any_holds_key(words)) {
      return report(misplaced_key_error(app.remaining(true)));
    }
    if (dynamic_cast<const CLI::RequiredError*>(&error) != nullptr &&
        std::ranges::count(words, "--stun") > 0) {
      return report(
          {fmt::format("{}, and the address after --stun was taken for its server: to use "
                       "the usual server, put --stun last",
                       error.what()),
           code::kUsage});
    }
    return report({fmt::format("{} (see undercroft --help)", error.what()), code::kUsage});
  }

  const auto chosen = app.get_subcommands();
  const auto command = made.find(chosen.empty() ? "menu" : chosen.front()->get_name());
  if (command == made.end()) {
    return report(
        {"this build has no window, so give a command (see undercroft --help)", code::kUsage});
  }
  const Result<std::filesystem::path> root =
      data ? std::filesystem::path(*data) : storage::DataDirectory::default_root();
  if (!root) return report(root.error());
  std::vector<Argument> given = command->second->arguments();
  given.push_back(data_argument);
  const Result<void> done =
      check_for_stray_keys(given, *root).and_then([&] { return command->second->run(*root); });
  if (!done) return report(done.error());
  if (std::fflush(stdout) != 0) return report({"cannot write to standard output"});
  return 0;
}

}  // namespace
}  // namespace undercroft::cli

int main(int argc, char** argv) {
  namespace cli = undercroft::cli;
  namespace os = undercroft::os;
  try {
    return cli::run(cli::take_arguments(os::start_program(argc, argv)));
  } catch (const std::exception& error) {
    os::show_fatal_error(cli::describe(error).c_str());
    return cli::kFailed;
  }
}
