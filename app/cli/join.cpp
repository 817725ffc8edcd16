// undercroft join INVITE
#include <utility>

#include "app/cli/play.h"
#include "base/log.h"
#include "base/os/terminal.h"

namespace undercroft::cli {
namespace {

class Join final : public Command {
 public:
  std::vector<Argument> arguments() override {
    return play_.appended_to({
        {.names = "INVITE",
         .help = "KEY@HOST:PORT from any member, or - to read it from standard input; HOST:PORT "
                 "will do for an open or stored world",
         .target = &invite_,
         .required = true,
         .may_hold_key = true},
        {.names = "--key",
         .value = "KEY",
         .help = "The world's key, if the invite is a bare address",
         .target = &key_,
         .may_hold_key = true},
        {"--wait", "", "If nobody answers, print a callback code to send back, and keep trying",
         &wait_},
    });
  }

  Result<void> run(const std::filesystem::path& data) override {
    if (invite_ == "-") {
      const std::optional<std::string> line = os::read_input_line("Paste the invite: ");
      if (!line) return fail("standard input ended before it gave an invite");
      invite_ = *line;
    }
    Result<void> played = join(data);
    if (played || played.error().code != code::kNeedsKey || play_.stdio) return played;
    key_ = os::ask_at_terminal("That world has a key. Type or paste it: ");
    return key_ ? join(data) : played;
  }

 private:
  /// Someone who is asked for the key may well paste the whole invite.
  static Result<net::WorldKey> key_in(const std::string& text) {
    const Result<net::Invite> whole = net::parse_invite(text);
    return whole && whole->key ? *whole->key : net::parse_world_key(text);
  }

  Result<void> join(const std::filesystem::path& data) {
    Result<net::Invite> invite = net::parse_invite(invite_);
    if (!invite) return fail(invite);
    if (key_) {
      const Result<net::WorldKey> key = key_in(*key_);
      if (!key) return fail(key);
      if (invite->key && invite->key != *key) {
        return fail_as(code::kUsage, "the invite holds one key and --key another: give only one");
      }
      invite->key = *key;
    }
    return play_.play(data, [&](PeerOptions options) {
      if (wait_) options.on_waiting = [this](const net::Waiting& now) { print_waiting(now); };
      Result<std::unique_ptr<Peer>> peer = Peer::join(options, *invite);
      if (!peer && !wait_ && peer.error().code == code::kSilent &&
          scope_of(invite->addresses.front()) != net::Scope::Machine) {
        peer.error().message += ". With --wait --stun, you get a callback code to send back";
      }
      return peer;
    });
  }

  /// The code is no log line, since the log would hide it as a key.
  void print_waiting(const net::Waiting& waiting) {
    if (std::exchange(printed_code_, waiting.callback) == waiting.callback) return;
    log(Severity::Info, "So far {}", waiting.why);
    if (waiting.offline) {
      log(Severity::Info, "{}", waiting.advice);
      return;
    }
    for (const std::string& answer : waiting.answers) log(Severity::Info, "{}", answer);
    fmt::print(stderr, "Callback: {}\n", waiting.callback);
    log(Severity::Info,
        "Send that code to whoever gave you the invite. They paste it in the game's menu, or type "
        "`call CODE`");
    if (waiting.needs_stun) {
      log(Severity::Info, "It lacks your outer IPv4 address. If it does not work, add --stun");
    }
    log(Severity::Info, "{}", waiting.advice);
  }

  std::string invite_;
  std::optional<std::string> key_;
  bool wait_ = false;
  std::string printed_code_;
  PlayArguments play_;
};

const Registration<Join> kJoin("join", "Join a world through any of its members");

}  // namespace
}  // namespace undercroft::cli
