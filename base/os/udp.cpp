// What udp.h does alike on every system.
#include "base/os/udp.h"

#include <memory>
#include <system_error>

#include "base/os/socket_address.h"

namespace undercroft::os {
namespace {

/// Room for a burst from every member of a full world.
constexpr int kSocketBufferBytes = 256 * 1024;

int family_of(const Ip& ip) { return ip.is_v4() ? AF_INET : AF_INET6; }

tl::unexpected<Error> cannot_listen(const Address& local, std::error_code error) {
  if (error == std::errc::address_in_use) {
    return fail_as(code::kBusy, "UDP port {} is already in use", local.port);
  }
  if (error == std::errc::address_not_available ||
      error == std::errc::address_family_not_supported) {
    return fail("cannot listen on {}: this machine has no such address", to_string(local.ip));
  }
  return fail("cannot listen on UDP port {}: {}", local.port, error.message());
}

}  // namespace

Result<UdpSocket> UdpSocket::open(Address local, Mode mode) {
  start_sockets();
  const int family = family_of(local.ip);
  Socket udp = make_udp_socket(family, mode == Mode::Broadcast && local.port != 0);
  if (!udp.is_open()) {
    const std::error_code error = last_socket_error();
    if (error == std::errc::address_family_not_supported && local.ip == kAnyIp) {
      return open({kAnyIpv4, local.port}, mode);
    }
    return cannot_listen(local, error);
  }
  set_option(udp, SOL_SOCKET, SO_RCVBUF, kSocketBufferBytes);
  set_option(udp, SOL_SOCKET, SO_SNDBUF, kSocketBufferBytes);
  if (family == AF_INET6) set_option(udp, IPPROTO_IPV6, IPV6_V6ONLY, 0);
  if (mode == Mode::Broadcast) set_option(udp, SOL_SOCKET, SO_BROADCAST, 1);
  SocketAddress bound(local, family);
  if (bind(udp.number(), bound.get(), bound.size) != 0 ||
      getsockname(udp.number(), bound.get(), &bound.size) != 0) {
    return cannot_listen(local, last_socket_error());
  }
  return UdpSocket(std::move(udp), {local.ip, address_of(bound.get()).port});
}

int UdpSocket::family() const { return family_of(local_.ip); }

void UdpSocket::send(const Address& to, ByteView bytes, const Ip& from) const {
  if (family() == AF_INET && !to.ip.is_v4()) return;
  // The machine may have lost that address since.
  if (!send_from(to, bytes, from) && from != kAnyIp) send_from(to, bytes, kAnyIp);
}

void UdpSocket::set_multicast_interface(unsigned index) const {
  set_option(socket_, IPPROTO_IPV6, IPV6_MULTICAST_IF, static_cast<int>(index));
}

std::optional<Ip> UdpSocket::source_for(const Ip& destination) {
  const Result<UdpSocket> udp = open({destination.is_v4() ? kAnyIpv4 : kAnyIp});
  if (!udp || udp->family() != family_of(destination)) return std::nullopt;
  // Connecting a UDP socket only picks the route.
  SocketAddress address({destination, 1}, udp->family());
  if (connect(udp->socket_.number(), address.get(), address.size) != 0 ||
      getsockname(udp->socket_.number(), address.get(), &address.size) != 0) {
    return std::nullopt;
  }
  return lasting_address(address_of(address.get()).ip);
}

Result<std::vector<Ip>> look_up(const std::string& host) {
  start_sockets();
  const addrinfo wanted{.ai_family = AF_UNSPEC, .ai_socktype = SOCK_DGRAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), nullptr, &wanted, &found); error != 0) {
    return fail("cannot look up the name {}: {}", host, describe_look_up_error(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  std::vector<Ip> ips;
  for (; found != nullptr; found = found->ai_next) ips.push_back(address_of(found->ai_addr).ip);
  return ips;
}

}  // namespace undercroft::os
