#include "base/os/udp.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstring>

#include "base/os/socket_address.h"

namespace undercroft::os {
namespace {

/// Where a socket can start with this set, no child that another thread starts can inherit it.
#ifdef SOCK_CLOEXEC
constexpr int kCloseOnExec = SOCK_CLOEXEC;
#else
constexpr int kCloseOnExec = 0;
#endif

struct alignas(cmsghdr) PacketInfoBuffer {
  std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> bytes{};
};

void never_block_or_inherit(int descriptor) {
  fcntl(descriptor, F_SETFL, O_NONBLOCK);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

}  // namespace

void start_sockets() {}

std::error_code last_socket_error() { return {errno, std::generic_category()}; }

std::string describe_look_up_error(int error) { return gai_strerror(error); }

Socket make_udp_socket(int family, bool shares_port) {
  Socket udp(socket(family, SOCK_DGRAM | kCloseOnExec, 0));
  if (!udp.is_open()) return udp;
  never_block_or_inherit(udp.number());
  if (shares_port) set_option(udp, SOL_SOCKET, SO_REUSEADDR, 1);
  if (family == AF_INET6) {
    set_option(udp, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
#ifdef __linux__
    // IPV6_PREFER_SRC_PUBLIC. Its header clashes with the C library's.
    constexpr int kPreferLastingSource = 2;
    set_option(udp, IPPROTO_IPV6, IPV6_ADDR_PREFERENCES, kPreferLastingSource);
#endif
  }
  return udp;
}

// Every socket has asked the system to choose a lasting address.
Ip lasting_address(const Ip& chosen) { return chosen; }

bool UdpSocket::send_from(const Address& to, ByteView bytes, const Ip& from) const {
  SocketAddress destination(to, family());
  iovec payload{const_cast<std::uint8_t*>(bytes.data()), bytes.size()};
  msghdr message{destination.get(), destination.size, &payload, 1};
  PacketInfoBuffer control;
  if (from != kAnyIp) {
    message.msg_control = &control;
    message.msg_controllen = sizeof control;
    cmsghdr* const header = CMSG_FIRSTHDR(&message);
    *header = {CMSG_LEN(sizeof(in6_pktinfo)), IPPROTO_IPV6, IPV6_PKTINFO};
    std::memcpy(CMSG_DATA(header), from.bytes.data(), from.bytes.size());
  }
  return sendmsg(socket_.number(), &message, 0) >= 0;
}

std::optional<Arrival> UdpSocket::receive() const {
  std::array<std::uint8_t, UINT16_MAX> buffer;
  SocketAddress from;
  iovec payload{buffer.data(), buffer.size()};
  PacketInfoBuffer control;
  msghdr message{from.get(), from.size, &payload, 1, &control, sizeof control};
  const ssize_t size = recvmsg(socket_.number(), &message, 0);
  if (size < 0) return std::nullopt;
  Arrival arrival{{address_of(from.get()), to_bytes(ByteView(buffer).first(size))}};
  const cmsghdr* const header = CMSG_FIRSTHDR(&message);
  if (header != nullptr && !arrival.remote.ip.is_v4()) {
    std::memcpy(arrival.local.bytes.data(), CMSG_DATA(header), arrival.local.bytes.size());
  }
  return arrival;
}

Result<Waiter> Waiter::open() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return fail("cannot make a pipe: {}", last_socket_error().message());
  std::ranges::for_each(ends, never_block_or_inherit);
  return Waiter(Descriptor(ends[0]), Descriptor(ends[1]));
}

void Waiter::wait(const std::vector<const UdpSocket*>& sockets, Millis timeout_ms) const {
  std::vector<pollfd> watched{{waited_on_.number(), POLLIN, 0}};
  for (const UdpSocket* socket : sockets) {
    if (socket != nullptr) watched.push_back({socket->socket_.number(), POLLIN, 0});
  }
  poll(watched.data(), watched.size(),
       static_cast<int>(std::clamp<Millis>(timeout_ms, 0, INT_MAX)));
  if (watched.front().revents == 0) return;
  std::array<char, 256> wakes;
  while (read(waited_on_.number(), wakes.data(), wakes.size()) == std::ssize(wakes)) {
  }
}

void Waiter::wake() const {
  // A pipe that is full ends the wait as well.
  [[maybe_unused]] const ssize_t written = write(woken_by_.number(), "", 1);
}

}  // namespace undercroft::os
