// The system's socket headers, and the few calls that differ between systems. Only base/os includes
// this.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

#include <string>
#include <system_error>

#include "base/datagram.h"
#include "base/os/descriptor.h"

namespace undercroft::os {

/// Call it before any other socket call.
void start_sockets();
/// Of the last socket call on this thread. It compares equal to the std::errc of the same meaning.
std::error_code last_socket_error();
std::string describe_look_up_error(int error);

/// One that never blocks, with this system's own options set. Unless `shares_port`, no other
/// socket can take its port.
Socket make_udp_socket(int family, bool shares_port);

inline void set_option(const Socket& socket, int level, int name, int value) {
  setsockopt(socket.number(), level, name, reinterpret_cast<const char*>(&value), sizeof value);
}

/// In place of a temporary IPv6 address that the system chose, the lasting one of its network.
Ip lasting_address(const Ip& chosen);

}  // namespace undercroft::os
