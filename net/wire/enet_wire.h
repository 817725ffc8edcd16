// The Wire over ENet and one UDP socket. ENet sees only datagrams that carry the world's tag.
#pragma once

#include <memory>
#include <vector>

#include "base/result.h"
#include "base/time.h"
#include "net/core/wire.h"

namespace undercroft::net {

class EnetWire : public Wire {
 public:
  /// An ip of 0 means every interface, and a port of 0 a free one. A port in use fails as "busy".
  static Result<std::unique_ptr<EnetWire>> open(Address address);

  /// Sends what is queued, and reads what has come. It never blocks.
  virtual void exchange() = 0;
  virtual std::vector<WireEvent> take_events() = 0;
  /// When `exchange` or `take_events` is next needed, if no datagram comes.
  [[nodiscard]] virtual Millis due_at() const = 0;
  /// Whether every reliable frame has been acknowledged.
  [[nodiscard]] virtual bool is_drained() const = 0;

  [[nodiscard]] virtual int descriptor() const = 0;
  [[nodiscard]] virtual std::uint16_t port() const = 0;
};

}  // namespace undercroft::net
