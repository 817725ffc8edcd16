// Working on the data directories in tests/fixtures.
#pragma once

#include <gtest/gtest.h>

#include "storage/data_directory.h"
#include "tests/support/paths.h"

namespace undercroft::test {

/// Returns the copy, which is the folder "data" in `scratch`.
inline std::string copy_fixture(const std::string& name, const Scratch& scratch) {
  std::filesystem::copy(source_directory() / "tests/fixtures" / name, scratch / "data",
                        std::filesystem::copy_options::recursive);
  return scratch / "data";
}

/// The port on which a friend once listened may be anyone's by now, so it must not be dialled.
inline void forget_contacts(const std::string& data) {
  const std::array no_contacts{
      storage::Entry{storage::Table::Local, to_bytes(as_bytes("contacts"))}};
  ASSERT_TRUE(storage::DataDirectory(data).open("crypt").value().store->commit(no_contacts));
}

}  // namespace undercroft::test
