#include "base/os/interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <string_view>

#include "base/os/socket_address.h"

namespace undercroft::os {
namespace {

bool is_virtual_device(std::string_view name) {
  constexpr auto kPrefixes = std::to_array<std::string_view>(
      {"docker", "br-", "podman", "cni", "lxcbr", "lxdbr", "incusbr", "virbr", "vmnet", "vboxnet"});
  return std::ranges::any_of(kPrefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

Interface interface_of(const ifaddrs& entry) {
  Interface interface{.ip = address_of(entry.ifa_addr).ip,
                      .prefix_bits = 128,
                      .device = if_nametoindex(entry.ifa_name),
                      .is_virtual = is_virtual_device(entry.ifa_name)};
  const Ip mask = address_of(entry.ifa_netmask).ip;
  for (const std::uint8_t byte : mask.packed()) interface.prefix_bits -= 8 - std::popcount(byte);
  return interface;
}

}  // namespace

std::vector<DeviceAddress> list_device_addresses() {
  ifaddrs* entry = nullptr;
  if (getifaddrs(&entry) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(entry, freeifaddrs);
  std::vector<DeviceAddress> addresses;
  for (; entry != nullptr; entry = entry->ifa_next) {
    const int family = entry->ifa_addr != nullptr ? entry->ifa_addr->sa_family : AF_UNSPEC;
    if (family != AF_INET && family != AF_INET6) continue;
    addresses.push_back({interface_of(*entry), (entry->ifa_flags & IFF_RUNNING) != 0});
  }
  return addresses;
}

}  // namespace undercroft::os
