#include "net/wire/envelope.h"

#include <arpa/inet.h>
#include <enet/enet.h>

#include <cstring>

#include "net/core/limits.h"

namespace undercroft::net {
namespace {

constexpr std::size_t kTagBytes = sizeof(std::uint32_t);

std::size_t tag_offset(ByteView datagram) {
  return ((datagram[0] << 8) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0 ? 4 : 2;
}

/// False if the command is cut short, or not one of ours.
bool read_command(ByteReader& reader, Envelope& envelope) {
  const int kind = reader.rest().front() & ENET_PROTOCOL_COMMAND_MASK;
  if (kind == ENET_PROTOCOL_COMMAND_NONE || kind >= ENET_PROTOCOL_COMMAND_COUNT) return false;
  if ((kind == ENET_PROTOCOL_COMMAND_CONNECT) == envelope.slot.has_value()) return false;
  const ByteView bytes = reader.take(enet_protocol_command_size(kind));
  if (!reader.ok()) return false;
  ENetProtocol command{};
  std::memcpy(&command, bytes.data(), bytes.size());

  switch (kind) {
    case ENET_PROTOCOL_COMMAND_CONNECT:
      envelope.requested_id = command.connect.connectID;
      return reader.finished();
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
      envelope.acknowledgements.push_back(
          {command.header.channelID, ntohs(command.acknowledge.receivedReliableSequenceNumber),
           ntohs(command.acknowledge.receivedSentTime)});
      return true;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
      reader.take(ntohs(command.sendReliable.dataLength));
      return reader.ok();
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
      reader.take(ntohs(command.sendUnsequenced.dataLength));
      return reader.ok();
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
      envelope.hangs_up = true;
      return true;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
    case ENET_PROTOCOL_COMMAND_PING:
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
      return true;
    default:
      return false;
  }
}

}  // namespace

std::optional<Envelope> read_envelope(ByteView datagram) {
  if (datagram.empty() || datagram.size() > kMaxDatagramBytes) return std::nullopt;
  ByteReader reader(datagram);
  reader.take(tag_offset(datagram) + kTagBytes);
  if (reader.rest().empty()) return std::nullopt;
  const int header = (datagram[0] << 8) | datagram[1];
  if ((header & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) return std::nullopt;

  Envelope envelope;
  const int slot = header & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  if (slot != ENET_PROTOCOL_MAXIMUM_PEER_ID) envelope.slot = slot;
  while (!reader.rest().empty()) {
    if (!read_command(reader, envelope)) return std::nullopt;
  }
  return envelope;
}

std::uint32_t tag_field_of(ByteView datagram) {
  std::uint32_t field = 0;
  std::memcpy(&field, &datagram[tag_offset(datagram)], kTagBytes);
  return field;
}

std::uint32_t datagram_tag(const TagKey& key, std::uint32_t connection_id, ByteView datagram) {
  Bytes copy = to_bytes(datagram);
  std::memcpy(&copy[tag_offset(datagram)], &connection_id, kTagBytes);
  return htonl(static_cast<std::uint32_t>(tag_of(key, copy)));
}

}  // namespace undercroft::net
