// A ruleset as a file may bring it, and as a peer may.
#include <cassert>

#include "engine/ruleset/built_in.h"
#include "engine/ruleset/rules_toml.h"
#include "formats/rules_file.h"
#include "generator/checker.h"
#include "generator/generator.h"

namespace {

using namespace undercroft;

/// A whole ruleset is too long to be guessed, so the input also serves as changes to a valid one.
Bytes changed(ByteView valid, ByteReader changes) {
  Bytes bytes = to_bytes(valid);
  while (changes.rest().size() >= 3) {
    const std::size_t at = changes.number<std::uint16_t>() % bytes.size();
    bytes[at] = changes.number<std::uint8_t>();
  }
  return bytes;
}

Result<Ruleset> read_as(int form, ByteReader input) {
  const auto from_text = [](ByteView text) { return formats::read_rules(as_text(text), "fuzzed"); };
  if (form == 0) return Ruleset::from_bytes(input.rest());
  if (form == 1) return Ruleset::from_bytes(changed(Ruleset().bytes(), input));
  if (form == 2) return from_text(changed(as_bytes(ruleset::default_toml()), input));
  const char* const table = form == 3 ? "" : "[monsters.imp]\nlike = 'rat'\n";
  return from_text(as_bytes(table + std::string(as_text(input.rest()))));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ByteReader input({data, size});
  const int form = input.number<std::uint8_t>() % 5;
  const Result<Ruleset> rules = read_as(form, input);
  if (!rules || *rules == Ruleset()) return 0;
  assert(formats::read_rules(print_rules(**rules), "printed") == *rules);
  // Growing a dungeon takes far longer than the rest.
  if (checksum_of(rules->bytes()) % 16 == 0)
    assert(find_flaws(generate_dungeon(1, *rules)).empty());
  return 0;
}
