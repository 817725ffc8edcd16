#include "base/os/udp.h"

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <map>

#include "base/os/clock.h"
#include "base/os/socket_address.h"
#include "base/os/windows/win32.h"
//
#include <mmsystem.h>
#include <mswsock.h>

namespace undercroft::os {
namespace {

struct PacketInfo {
  WSACMSGHDR header;
  IN6_PKTINFO info;
};

void switch_off(const Socket& socket, DWORD code) {
  BOOL on = FALSE;
  DWORD size = 0;
  WSAIoctl(socket.number(), code, &on, sizeof on, nullptr, 0, &size, nullptr, nullptr);
}

/// Windows gives WSARecvMsg only by a pointer.
LPFN_WSARECVMSG find_receive_function(const Socket& socket) {
  GUID name = WSAID_WSARECVMSG;
  LPFN_WSARECVMSG function = nullptr;
  DWORD size = 0;
  WSAIoctl(socket.number(), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
           static_cast<void*>(&function), sizeof function, &size, nullptr, nullptr);
  return function;
}

/// Windows prefers temporary addresses, and a socket cannot ask otherwise. So each datagram names
/// its source. Finding it takes several system calls, so it is remembered for a while.
Ip lasting_source_for(const Ip& destination) {
  constexpr Millis kRememberedMs = 5000;
  thread_local std::map<Ip, Ip> sources;
  thread_local Millis forget_at = 0;
  if (const Millis now = monotonic_ms(); now >= forget_at) {
    sources.clear();
    forget_at = now + kRememberedMs;
  }
  const auto [source, is_new] = sources.try_emplace(destination);
  if (is_new) source->second = UdpSocket::source_for(destination).value_or(kAnyIp);
  return source->second;
}

}  // namespace

void start_sockets() {
  static WSADATA details;
  [[maybe_unused]] static const int status = WSAStartup(MAKEWORD(2, 2), &details);
}

std::error_code last_socket_error() {
  switch (const int error = WSAGetLastError()) {
    // Windows refuses access to a port that another socket holds exclusively, or that is reserved.
    case WSAEACCES:
    case WSAEADDRINUSE:
      return make_error_code(std::errc::address_in_use);
    case WSAEADDRNOTAVAIL:
      return make_error_code(std::errc::address_not_available);
    case WSAEAFNOSUPPORT:
      return make_error_code(std::errc::address_family_not_supported);
    default:
      return {error, std::system_category()};
  }
}

std::string describe_look_up_error(int error) { return std::system_category().message(error); }

Socket make_udp_socket(int family, bool shares_port) {
  Socket udp(static_cast<Handle>(WSASocketW(family, SOCK_DGRAM, 0, nullptr, 0,
                                            WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT)));
  if (!udp.is_open()) return udp;
  u_long on = 1;
  ioctlsocket(udp.number(), FIONBIO, &on);
  set_option(udp, SOL_SOCKET, shares_port ? SO_REUSEADDR : SO_EXCLUSIVEADDRUSE, 1);
  // An ICMP reply about one peer would otherwise fail the next read, which serves all peers.
  constexpr DWORD kReportPortUnreachable = _WSAIOW(IOC_VENDOR, 12);  // SIO_UDP_CONNRESET
  constexpr DWORD kReportTimeExceeded = _WSAIOW(IOC_VENDOR, 15);     // SIO_UDP_NETRESET
  switch_off(udp, kReportPortUnreachable);
  switch_off(udp, kReportTimeExceeded);
  if (family == AF_INET6) set_option(udp, IPPROTO_IPV6, IPV6_PKTINFO, 1);
  return udp;
}

bool UdpSocket::send_from(const Address& to, ByteView bytes, const Ip& from) const {
  const bool must_choose = from == kAnyIp && local_.ip == kAnyIp && !to.ip.is_v4();
  const Ip source = must_choose ? lasting_source_for(to.ip) : from;
  SocketAddress destination(to, family());
  WSABUF payload{static_cast<ULONG>(bytes.size()), const_cast<char*>(as_text(bytes).data())};
  WSAMSG message{destination.get(), destination.size, &payload, 1};
  PacketInfo control{{WSA_CMSG_LEN(sizeof(IN6_PKTINFO)), IPPROTO_IPV6, IPV6_PKTINFO}};
  if (source != kAnyIp) {
    std::memcpy(&control.info.ipi6_addr, source.bytes.data(), source.bytes.size());
    message.Control = {sizeof control, reinterpret_cast<char*>(&control)};
  }
  DWORD sent = 0;
  const auto send_message = [&] {
    return WSASendMsg(socket_.number(), &message, 0, &sent, nullptr, nullptr) == 0;
  };
  if (send_message()) return true;
  // The machine may have lost the source that was remembered.
  message.Control = {};
  return must_choose && send_message();
}

std::optional<Arrival> UdpSocket::receive() const {
  static const LPFN_WSARECVMSG receive_message = find_receive_function(socket_);
  std::array<char, UINT16_MAX> buffer;
  SocketAddress from;
  WSABUF payload{buffer.size(), buffer.data()};
  PacketInfo control{};
  WSAMSG message{from.get(), from.size, &payload, 1,
                 WSABUF{sizeof control, reinterpret_cast<char*>(&control)}};
  DWORD size = 0;
  if (receive_message(socket_.number(), &message, &size, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  Arrival arrival{{address_of(from.get()), to_bytes(as_bytes({buffer.data(), size}))}};
  if (control.header.cmsg_type == IPV6_PKTINFO && !arrival.remote.ip.is_v4()) {
    std::memcpy(arrival.local.bytes.data(), &control.info.ipi6_addr, arrival.local.bytes.size());
  }
  return arrival;
}

Result<Waiter> Waiter::open() {
  // Waits otherwise end only every 15.6 ms. This holds until the program exits.
  [[maybe_unused]] static const MMRESULT precise = timeBeginPeriod(1);
  Descriptor event = own(CreateEventW(nullptr, FALSE, FALSE, nullptr));
  if (!event.is_open()) return fail("cannot make an event: {}", last_error().message());
  return Waiter(std::move(event), Descriptor());
}

void Waiter::wait(const std::vector<const UdpSocket*>& sockets, Millis timeout_ms) const {
  for (const UdpSocket* socket : sockets) {
    // This also sets the event if a datagram is there already.
    if (socket != nullptr) WSAEventSelect(socket->socket_.number(), handle_of(waited_on_), FD_READ);
  }
  WaitForSingleObject(handle_of(waited_on_), std::clamp<Millis>(timeout_ms, 0, INT_MAX));
}

void Waiter::wake() const { SetEvent(handle_of(waited_on_)); }

}  // namespace undercroft::os
