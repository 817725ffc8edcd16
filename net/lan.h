// Finding worlds on the local network.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "base/time.h"
#include "net/address.h"

namespace undercroft::net {

struct LanWorld {
  std::string name;  ///< Clean text.
  Address address;
  int members = 0;
  bool open = false;  ///< It needs no key.
};

/// Broadcasts a search, and gathers the answers for `duration_ms`. Each world is listed once.
Result<std::vector<LanWorld>> search_lan(Millis duration_ms);

}  // namespace undercroft::net
