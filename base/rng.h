// A seeded random stream (SplitMix64) that gives the same numbers on every platform.
#pragma once

#include <cstdint>

namespace undercroft {

/// Scrambles 64 bits, one to one.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Hashes two numbers into one; their order matters.
constexpr std::uint64_t mix(std::uint64_t first, std::uint64_t second) {
  return mix(mix(first + 0x9E3779B97F4A7C15) + second);
}

/// Draw at most once in an expression: C++ leaves the order of operands and arguments open.
class Rng {
 public:
  explicit constexpr Rng(std::uint64_t seed) : state_(seed) {}

  constexpr std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
  /// From 0 to bound - 1.
  constexpr int below(int bound) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(bound)) >> 32);
  }
  /// From low to high, both included.
  constexpr int between(int low, int high) { return low + below(high - low + 1); }
  constexpr bool percent(int chance) { return below(100) < chance; }

 private:
  std::uint64_t state_;
};

}  // namespace undercroft
