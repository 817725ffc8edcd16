// A look at an ENet datagram before ENet gets it.
//
//   flags and slot (2) | sent time (2, if flagged) | tag (4) | commands
//
// The tag sits in ENet's checksum field. It is a keyed hash of the whole datagram, taken with the
// connection's id in that field, or with zeros there in a request to connect.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "net/secure/secrets.h"

namespace undercroft::net {

struct Acknowledgement {
  std::uint8_t channel = 0;
  std::uint16_t sequence = 0;
  std::uint16_t sent_at = 0;
};

struct Envelope {
  /// The receiver's slot for the connection. Nothing in a request to connect.
  std::optional<std::size_t> slot;
  std::uint32_t requested_id = 0;
  bool hangs_up = false;
  std::vector<Acknowledgement> acknowledgements;
};

/// Nothing unless the datagram is whole, and made only of commands that we send. So ENet's code for
/// fragments and compression never meets the network.
std::optional<Envelope> read_envelope(ByteView datagram);

/// These take a datagram with a whole header. Ids and tags are raw bytes, as ENet holds them.
std::uint32_t tag_field_of(ByteView datagram);
std::uint32_t datagram_tag(const TagKey& key, std::uint32_t connection_id, ByteView datagram);

}  // namespace undercroft::net
