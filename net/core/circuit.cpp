#include "net/core/circuit.h"

namespace undercroft::net {
namespace {

constexpr std::uint8_t kForwardedBit = 0x80;

}  // namespace

Bytes encode_parcel(const Parcel& parcel) {
  Bytes bytes;
  append_number(bytes, static_cast<std::uint32_t>(parcel.far_end));
  append_number(bytes, parcel.circuit);
  bytes.push_back(static_cast<std::uint8_t>(parcel.step) | (parcel.forwarded ? kForwardedBit : 0));
  bytes.push_back(static_cast<std::uint8_t>(parcel.frame.lane));
  append(bytes, parcel.frame.bytes);
  return bytes;
}

std::optional<Parcel> decode_parcel(ByteView bytes) {
  ByteReader reader(bytes);
  Parcel parcel;
  parcel.far_end = Alias{reader.number<std::uint32_t>()};
  parcel.circuit = reader.number<std::uint32_t>();
  const auto step = reader.number<std::uint8_t>();
  const auto lane = reader.number<std::uint8_t>();
  parcel.step = static_cast<Parcel::Step>(step & ~kForwardedBit);
  parcel.forwarded = (step & kForwardedBit) != 0;
  if (!reader.ok() || parcel.step > Parcel::Step::Lost || lane >= kLaneCount) return std::nullopt;
  parcel.frame = {static_cast<Lane>(lane), to_bytes(reader.rest())};
  // A relayed link is never itself a relay's hop.
  if (traits_of(parcel.frame.lane).relayed) return std::nullopt;
  return parcel;
}

}  // namespace undercroft::net
