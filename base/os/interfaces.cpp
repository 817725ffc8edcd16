#include "base/os/interfaces.h"

#include <algorithm>
#include <array>

#include "base/os/udp.h"

namespace undercroft::os {
namespace {

/// Reserved addresses that no local network uses, so that only a default route leads to them.
constexpr Ip kFarIpv4 = Ip::v4(0xC00000AA);
constexpr Ip kFarIpv6{{0x20, 0x01, 0x00, 0x02, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};

}  // namespace

Ip Interface::broadcast_ip() const {
  Ip broadcast = ip;
  for (int bit = prefix_bits; bit < 128; ++bit) broadcast.bytes[bit / 8] |= 0x80 >> (bit % 8);
  return broadcast;
}

std::vector<Interface> list_interfaces() {
  const std::array sources{UdpSocket::source_for(kFarIpv4), UdpSocket::source_for(kFarIpv6)};
  const auto is_source = [&](const Interface& one) {
    return std::ranges::count(sources, std::optional(one.ip)) > 0;
  };

  std::vector<Interface> interfaces;
  for (const auto& [address, is_running] : list_device_addresses()) {
    if (is_running || is_source(address)) interfaces.push_back(address);
  }
  const auto others = std::ranges::stable_partition(interfaces, is_source);
  for (Interface& one : interfaces) {
    one.leads_out = std::any_of(interfaces.begin(), others.begin(), [&](const Interface& source) {
      return source.device == one.device && source.ip.is_v4() == one.ip.is_v4();
    });
    one.is_virtual = one.is_virtual && !one.leads_out;
  }
  return interfaces;
}

}  // namespace undercroft::os
