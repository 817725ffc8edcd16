// The text forms that base/datagram.h declares.
#include <fmt/format.h>

#include "base/datagram.h"
#include "base/os/socket_api.h"

namespace undercroft {

std::optional<Ip> parse_ip(std::string_view text) {
  const std::string terminated(text);
  if (terminated.find('\0') != std::string::npos) return std::nullopt;
  Ip ip = kAnyIpv4;
  if (inet_pton(AF_INET, terminated.c_str(), &ip.bytes[Ip::kV4Offset]) == 1) return ip;
  if (inet_pton(AF_INET6, terminated.c_str(), ip.bytes.data()) == 1) return ip;
  return std::nullopt;
}

std::string to_string(const Ip& ip) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  inet_ntop(ip.is_v4() ? AF_INET : AF_INET6, ip.packed().data(), text.data(), text.size());
  return text.data();
}

std::string to_string(const Address& address) {
  return address.ip.is_v4() ? fmt::format("{}:{}", to_string(address.ip), address.port)
                            : fmt::format("[{}]:{}", to_string(address.ip), address.port);
}

}  // namespace undercroft
