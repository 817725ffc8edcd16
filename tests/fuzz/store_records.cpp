// The store's record scanner, the choice of a commit, and the values in the store's own records.
#include <algorithm>
#include <cassert>

#include "storage/worlds/commit_number.h"
#include "storage/worlds/format.h"
#include "storage/worlds/history.h"
#include "storage/worlds/scanner.h"

using namespace undercroft;
using namespace undercroft::storage;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const ByteView input(data, size);
  std::ignore = decode_mark(input);
  std::ignore = decode_mark(encode_own_record(kMarkRecord, input));
  if (const Result<WorldHeader> header = decode_header(input)) {
    assert(decode_header(encode_header(*header)).value() == *header);
  }
  std::ignore = scan_records(input, 0);

  // No fuzzer guesses a checksum, so put a sound commit between copies of the input: it must be
  // found. Its number is a hash of the input, which the input therefore cannot contain.
  const std::uint64_t commit = kMinRandomCommit + (checksum_of(input) % kMinRandomCommit);
  const Bytes entry = encode_record({commit, 0, as_bytes("key"), input});
  const Ledger ledger{1, decode_record(entry)->checksum};
  const Bytes stored_ledger = encode_own_record(kLedgerRecord, encode_ledger(ledger), commit);
  Bytes file;
  for (const ByteView part : {input, ByteView(entry), input, ByteView(stored_ledger), input}) {
    append(file, part);
  }
  const History history(scan_records(file, commit));
  assert(history.newest_balanced_commit() == commit);
  assert(std::ranges::equal(history.state_after(commit).front().value, input));
  return 0;
}
