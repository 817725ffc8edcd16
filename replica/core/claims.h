// Taking an item, so that among linked peers exactly one gets it.
//
// The taker asks every fellow, as in Ricart and Agrawala's mutual exclusion. A fellow says no if it
// knows that the item has moved, or wants it too and ranks higher; otherwise it gives up any claim
// of its own and says yes. Any two linked peers have asked each other, so they cannot both win,
// whatever either believes about who else is there. There is no arbiter to choose, catch up or
// lose.
#pragma once

#include <map>
#include <set>

#include "replica/core/context.h"

namespace undercroft {

namespace wire {
class Claim;
class Verdict;
}  // namespace wire

class Claims {
 public:
  explicit Claims(Context& context) : context_(context) {}

  /// Answers the ticket when the item is this player's and stored, or is lost to another.
  void claim(Ticket ticket, Tag item);
  void give_up_all(const Error& why);

  void receive(const Fellow& fellow, const wire::Claim& claim);
  void receive(const Fellow& fellow, const wire::Verdict& verdict);
  /// Someone who comes while a claim is open is asked too.
  void met(const Fellow& fellow);
  void lost(const PlayerId& fellow);

 private:
  struct Open {
    Ticket ticket{};
    std::uint32_t number = 0;
    fact::Whereabouts seen;
    std::set<PlayerId> awaited;
  };

  void ask(const Fellow& fellow, Open& open);
  void settle();
  void lose(Tag item);

  Context& context_;
  std::map<Tag, Open> open_;
  std::uint32_t count_ = 0;
};

}  // namespace undercroft
