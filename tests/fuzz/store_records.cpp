// The store's records, as they are found in a wreck, and the values inside its own.
#include <cassert>

#include "storage/worlds/format.h"
#include "storage/worlds/record.h"

using namespace undercroft;
using namespace undercroft::storage;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView input(data, size);
  std::ignore = decode_mark(input);
  std::ignore = decode_mark(seal_own(kMarkRecord, input));
  if (const Result<WorldHeader> header = decode_header(input)) {
    assert(decode_header(encode_header(*header)).value() == *header);
  }

  // No fuzzer guesses a checksum, so bury a sound record in the input: it must be found.
  Bytes wreck = to_bytes(input);
  append(wreck, seal_own("buried", input, UINT64_MAX));
  append(wreck, input);
  assert(std::ranges::any_of(find_records(wreck), [input](const Record& record) {
    return record.is_own("buried") && std::ranges::equal(record.value, input);
  }));
  return 0;
}
