// An Address as the system's socket calls take and give it. Only base/os includes this.
#pragma once

#include "base/datagram.h"
#include "base/os/socket_api.h"

namespace undercroft::os {

struct SocketAddress {
  /// Room for a call to fill in.
  SocketAddress() = default;
  /// For a socket of that family. AF_INET needs an IPv4 address.
  SocketAddress(const Address& address, int family);

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }

  sockaddr_in6 storage{};
  socklen_t size = sizeof storage;
};

/// `address` is of the family AF_INET or AF_INET6.
Address address_of(const sockaddr* address);

}  // namespace undercroft::os
