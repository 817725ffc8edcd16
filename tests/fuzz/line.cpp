// Any input, cut anywhere, gives only lines of the protocol, and no more answers than lines.
#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "tests/support/scripted_game.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace undercroft;
  static const std::shared_ptr<const Dungeon> dungeon = test::drawn_dungeon({{"@.>"}});
  static const test::ScriptedGame fresh_game(dungeon);
  test::ScriptedGame game = fresh_game;
  line::Session session(game);
  session.consume_output(session.output().size());

  const std::string_view input = as_text({data, size});
  session.handle_input(input.substr(0, size / 2));
  session.handle_input(input.substr(size / 2));
  session.handle_end_of_input();
  auto answers_left = std::ranges::count(input, '\n') + 1;
  while (true) {
    for (std::string_view rest = session.output(); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      const bool answers = line.starts_with("OK") || line.starts_with("ERR ");
      const bool shows = line.starts_with("LEVEL ") || line.starts_with("MAP ") ||
                         line.starts_with("FLOOR ") || line.starts_with("ITEM ");
      if (!answers && !line.starts_with("TRANSMIT ") && !(shows && game.new_worlds > 0))
        std::abort();
      if (line == rest || clean_text(line) != line) std::abort();
      if (answers && --answers_left < 0) std::abort();
      rest.remove_prefix(line.size() + 1);
    }
    session.consume_output(session.output().size());
    if (session.wants_to_leave()) return 0;
    session.handle_events(game.answer());
  }
}
