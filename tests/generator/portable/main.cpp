// Prints the canonical bytes of one seed's dungeon, under the first release's rules. It links to no
// library, so that portable.sh can build it for any processor.
#include <cstdio>
#include <cstdlib>

#include "engine/world/dungeon_bytes.h"
#include "generator/generator.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const undercroft::Bytes bytes = encode_dungeon(undercroft::generate_dungeon(
      std::strtoull(argv[1], nullptr, 10), undercroft::Ruleset::of_first_release()));
  return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() ? 0 : 1;
}
