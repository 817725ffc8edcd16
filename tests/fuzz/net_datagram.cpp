// All that reads a stranger's datagram, before any key is checked.
#include <cassert>

#include "base/text.h"
#include "net/core/probe.h"
#include "net/wire/envelope.h"

using namespace undercroft;
using namespace undercroft::net;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView bytes(data, size);
  const TagKey key{};
  if (read_envelope(bytes)) {
    assert(!is_outside_enet(bytes));
    datagram_tag(key, tag_field_of(bytes), bytes);
  }
  const std::optional<Datagram> datagram = read_datagram(bytes);
  if (!datagram) return 0;
  if (const auto answer = answer_probe(*datagram, key)) assert(answer->bytes.size() <= size);
  if (const auto index = read_probe_answer(*datagram, {&key, 1}, {})) assert(*index == 0);
  if (const auto answer = answer_search(*datagram, {1, {.name = std::string(300, 'x')}})) {
    assert(answer->size() <= size);
  }
  if (const auto heard = read_search_answer(*datagram, {})) {
    assert(clean_text(heard->world.name) == heard->world.name);
  }
  return 0;
}
