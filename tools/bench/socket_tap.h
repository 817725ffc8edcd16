// Counts the datagrams that this process sends, at the system calls that send them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace undercroft::bench {

/// Their sizes above UDP, by the port that they left from.
using SentDatagrams = std::map<std::uint16_t, std::vector<std::size_t>>;

void start_tap();
SentDatagrams stop_tap();

}  // namespace undercroft::bench
