// A frame on its way through a relay, as the message of a relayed lane.
//
//   far end (4) | circuit (4) | step (1) | lane (1) | the frame, sealed end to end
//
// The relay keeps no state. It swaps the far end from receiver to sender, and passes the rest on.
#pragma once

#include <cstdint>
#include <optional>

#include "base/bytes.h"
#include "net/core/lanes.h"
#include "net/keys.h"

namespace undercroft::net {

/// The start of a public key: enough to pick one of a relay's links.
enum class Alias : std::uint32_t {};
inline Alias alias_of(const PublicKey& key) {
  return Alias{ByteReader(key).number<std::uint32_t>()};
}

struct Parcel {
  enum class Step : std::uint8_t {
    Open,
    Carry,
    Close,
    Lost,  ///< From the relay: its link to the far end has ended, and every circuit with it.
  };

  Alias far_end{};
  std::uint32_t circuit = 0;  ///< Drawn by the end that opens it.
  Step step{};
  bool forwarded = false;  ///< It has passed the relay.
  Frame frame{Lane::Control};
};

Bytes encode_parcel(const Parcel& parcel);
std::optional<Parcel> decode_parcel(ByteView bytes);

}  // namespace undercroft::net
