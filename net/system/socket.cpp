#include "net/system/socket.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <system_error>
#include <vector>

#include "net/core/limits.h"

namespace undercroft::net {
namespace {

sockaddr_in socket_address_of(Address address) {
  return {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.ip)}};
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Result<Descriptor> open_udp_socket(std::uint16_t port) {
  Descriptor udp(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (udp.number() < 0) return fail("cannot open a UDP socket: {}", last_error());
  const int on = 1;
  setsockopt(udp.number(), SOL_SOCKET, SO_BROADCAST, &on, sizeof on);
  if (port != 0) setsockopt(udp.number(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  const sockaddr_in local = socket_address_of({0, port});
  if (bind(udp.number(), reinterpret_cast<const sockaddr*>(&local), sizeof local) != 0) {
    return fail("cannot listen on UDP port {}: {}", port, last_error());
  }
  return udp;
}

void send_to(int socket, Address to, ByteView bytes) {
  const sockaddr_in address = socket_address_of(to);
  sendto(socket, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
         sizeof address);
}

std::optional<DatagramArrived> receive_from(int socket) {
  std::array<std::uint8_t, kMaxDatagramBytes> buffer{};
  sockaddr_in from{};
  socklen_t from_size = sizeof from;
  const ssize_t size = recvfrom(socket, buffer.data(), buffer.size(), 0,
                                reinterpret_cast<sockaddr*>(&from), &from_size);
  if (size < 0) return std::nullopt;
  return DatagramArrived{{ntohl(from.sin_addr.s_addr), ntohs(from.sin_port)},
                         to_bytes(ByteView(buffer).first(size))};
}

void sleep_on(std::initializer_list<int> descriptors, Millis timeout_ms) {
  std::vector<pollfd> watched;
  for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  poll(watched.data(), watched.size(),
       static_cast<int>(std::clamp<Millis>(timeout_ms, 0, INT_MAX)));
}

Result<Bell> Bell::open() {
  Descriptor event(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC));
  if (event.number() < 0) return fail("cannot make an event descriptor: {}", last_error());
  return Bell(std::move(event));
}

void Bell::ring() const { eventfd_write(descriptor(), 1); }

void Bell::silence() const {
  eventfd_t rings = 0;
  eventfd_read(descriptor(), &rings);
}

}  // namespace undercroft::net
