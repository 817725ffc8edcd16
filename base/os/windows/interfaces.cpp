#include "base/os/interfaces.h"

#include <algorithm>
#include <memory>
#include <span>

#include "base/os/socket_address.h"
#include "base/os/windows/win32.h"
//
#include <iphlpapi.h>

namespace undercroft::os {
namespace {

std::vector<MIB_UNICASTIPADDRESS_ROW> address_rows() {
  MIB_UNICASTIPADDRESS_TABLE* table = nullptr;
  if (GetUnicastIpAddressTable(AF_UNSPEC, &table) != NO_ERROR) return {};
  const std::unique_ptr<void, decltype(&FreeMibTable)> owner(table, FreeMibTable);
  const std::span rows(&table->Table[0], table->NumEntries);
  return {rows.begin(), rows.end()};
}

Ip ip_of(const MIB_UNICASTIPADDRESS_ROW& row) {
  return address_of(reinterpret_cast<const sockaddr*>(&row.Address)).ip;
}

bool is_temporary(const MIB_UNICASTIPADDRESS_ROW& row) {
  return row.Address.si_family == AF_INET6 && row.SuffixOrigin == IpSuffixOriginRandom;
}

bool is_virtual_device(std::wstring_view description) {
  constexpr auto kPrefixes = std::to_array<std::wstring_view>(
      {L"Hyper-V Virtual Ethernet", L"VirtualBox Host-Only", L"VMware Virtual Ethernet"});
  return std::ranges::any_of(kPrefixes,
                             [&](auto prefix) { return description.starts_with(prefix); });
}

}  // namespace

std::vector<DeviceAddress> list_device_addresses() {
  std::vector<DeviceAddress> addresses;
  for (const MIB_UNICASTIPADDRESS_ROW& row : address_rows()) {
    MIB_IF_ROW2 device{.InterfaceLuid = row.InterfaceLuid};
    if (GetIfEntry2(&device) != NO_ERROR) continue;
    const Ip ip = ip_of(row);
    const Interface address{
        .ip = ip,
        .prefix_bits = row.OnLinkPrefixLength + (ip.is_v4() ? 8 * Ip::kV4Offset : 0),
        .device = row.InterfaceIndex,
        .is_virtual = is_virtual_device(device.Description)};
    addresses.push_back({address, device.OperStatus == IfOperStatusUp});
  }
  return addresses;
}

Ip lasting_address(const Ip& chosen) {
  if (chosen.is_v4()) return chosen;
  const std::vector<MIB_UNICASTIPADDRESS_ROW> rows = address_rows();
  const auto own = std::ranges::find(rows, chosen, ip_of);
  if (own == rows.end() || !is_temporary(*own)) return chosen;
  constexpr int kNetworkBits = 64;
  const auto lasting = std::ranges::find_if(rows, [&](const MIB_UNICASTIPADDRESS_ROW& row) {
    return row.InterfaceIndex == own->InterfaceIndex && !is_temporary(row) &&
           row.DadState == IpDadStatePreferred && ip_of(row).shares_prefix(chosen, kNetworkBits);
  });
  return lasting != rows.end() ? ip_of(*lasting) : chosen;
}

}  // namespace undercroft::os
