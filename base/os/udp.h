// UDP sockets, name lookup, and sleeping until a datagram comes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/datagram.h"
#include "base/os/descriptor.h"
#include "base/result.h"
#include "base/time.h"

namespace undercroft::os {

struct Arrival : Datagram {
  /// For IPv6, the address of this machine that it was sent to. Otherwise kAnyIp.
  Ip local;
};

/// It never blocks. Its IPv6 datagrams leave from a lasting address, not from a temporary one, so
/// that friends find it again the next day.
class UdpSocket {
 public:
  enum class Mode : std::uint8_t {
    Unicast,
    Broadcast,  ///< It may send broadcasts, and other programs may listen on its port too.
  };

  /// kAnyIp gives IPv4 alone on a system without IPv6. A port of 0 means a free one. A port in use
  /// fails as kBusy.
  static Result<UdpSocket> open(Address local, Mode mode = Mode::Unicast);

  /// A datagram that cannot be sent is lost, like any other. `from` is the `local` of an Arrival.
  void send(const Address& to, ByteView bytes, const Ip& from = kAnyIp) const;
  [[nodiscard]] std::optional<Arrival> receive() const;
  /// Makes its IPv6 multicasts leave by the interface with that index.
  void set_multicast_interface(unsigned index) const;
  [[nodiscard]] std::uint16_t port() const { return local_.port; }

  /// The address that a datagram to `destination` would leave from, if there is a route. It sends
  /// nothing.
  static std::optional<Ip> source_for(const Ip& destination);

 private:
  friend class Waiter;
  UdpSocket(Socket socket, Address local) : socket_(std::move(socket)), local_(local) {}

  [[nodiscard]] int family() const;
  /// False if the system refused. A `from` of kAnyIp leaves the choice to the system.
  bool send_from(const Address& to, ByteView bytes, const Ip& from) const;

  Socket socket_;
  Address local_;
};

class Waiter {
 public:
  static Result<Waiter> open();

  /// Sleeps until one of `sockets` can be read, `wake` is called, or the time is up. Null sockets
  /// are skipped.
  void wait(const std::vector<const UdpSocket*>& sockets, Millis timeout_ms) const;
  /// Ends the present wait, or else the next. Any thread may call it.
  void wake() const;

 private:
  Waiter(Descriptor waited_on, Descriptor woken_by)
      : waited_on_(std::move(waited_on)), woken_by_(std::move(woken_by)) {}

  /// The two ends of a pipe. On Windows the first is an event, and there is no second.
  Descriptor waited_on_;
  Descriptor woken_by_;
};

/// A name's addresses, in both families. It blocks.
Result<std::vector<Ip>> look_up(const std::string& host);

}  // namespace undercroft::os
