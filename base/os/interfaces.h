// This machine's own addresses, read from the kernel without sending anything.
#pragma once

#include <vector>

#include "base/datagram.h"

namespace undercroft::os {

/// One address of a network device.
struct Interface {
  Ip ip;
  int prefix_bits = 0;  ///< Of the 128 in `ip`.
  unsigned device = 0;
  /// The default route of its family goes by this device.
  bool leads_out = false;
  /// The device only joins containers or virtual machines to this machine.
  bool is_virtual = false;

  [[nodiscard]] bool is_neighbour(const Ip& other) const {
    return ip.shares_prefix(other, prefix_bits);
  }
  /// For IPv4.
  [[nodiscard]] Ip broadcast_ip() const;
};

/// Those that are up. In each family, the one that datagrams to the internet leave from is first.
std::vector<Interface> list_interfaces();

/// What the system says of an address, from which `list_interfaces` chooses.
struct DeviceAddress {
  Interface address;
  /// A bridge with nothing plugged into it is up, but not running.
  bool is_running = false;
};
std::vector<DeviceAddress> list_device_addresses();

}  // namespace undercroft::os
