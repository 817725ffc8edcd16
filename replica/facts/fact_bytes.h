// A fact's canonical bytes: what is hashed, stored and sent.
//
// They are its index in Fact and then its members in order. A number is a base-128 varint, low bits
// first. Something optional is 0, or 1 and its value. A name is its length and its UTF-8. A set of
// cells is a u32 that marks the rows in use, and then a u32 for each of those. A Summoned
// with no summoner ends after its home, a Wound with no player after its damage, and a Profile with
// no colour, role or talent after its chosen items.
#pragma once

#include <optional>

#include "base/bytes.h"
#include "replica/facts/fact.h"

namespace undercroft {

Bytes encode_fact(const Fact& fact);
/// Nothing unless every member is in range and any name is clean.
std::optional<Fact> decode_fact(ByteView bytes);

/// The key that a fact is stored under.
Bytes encode_key(const FactKey& key);
std::optional<FactKey> decode_key(ByteView bytes);

}  // namespace undercroft
