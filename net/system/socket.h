// Plain UDP sockets, and sleeping on them, as the operating system gives them.
#pragma once

#include <initializer_list>
#include <optional>
#include <utility>

#include "base/bytes.h"
#include "base/result.h"
#include "base/time.h"
#include "net/address.h"
#include "net/core/wire.h"

namespace undercroft::net {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// It never blocks and may broadcast. Several programs can share a port other than 0.
Result<Descriptor> open_udp_socket(std::uint16_t port);
/// A datagram that cannot be sent is lost, like any other.
void send_to(int socket, Address to, ByteView bytes);
std::optional<DatagramArrived> receive_from(int socket);

/// Until one of them can be read or the time is up. Negative descriptors are skipped.
void sleep_on(std::initializer_list<int> descriptors, Millis timeout_ms);

/// A descriptor that any thread can make readable.
class Bell {
 public:
  static Result<Bell> open();
  void ring() const;
  void silence() const;
  [[nodiscard]] int descriptor() const { return event_.number(); }

 private:
  explicit Bell(Descriptor event) : event_(std::move(event)) {}
  Descriptor event_;
};

}  // namespace undercroft::net
