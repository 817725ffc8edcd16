// Asking a question by datagram, from a socket of its own, again and again until it is settled.
#pragma once

#include <functional>
#include <stop_token>
#include <vector>

#include "net/core/probe.h"

namespace undercroft::net {

struct Question {
  Address to;
  Bytes bytes;
};

/// Blocks until `hear` returns true or the time is up.
Result<void> canvass(const std::vector<Question>& questions, Millis duration_ms,
                     const std::stop_token& cancel,
                     const std::function<bool(const Datagram&, Address from)>& hear);

}  // namespace undercroft::net
