#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace worldc {

/// An XXH3-128 hash in its canonical, big-endian form. It detects accidents, not forgery.
struct Digest {
  std::array<std::uint8_t, 16> bytes{};

  /// 32 lower-case digits, as `xxh128sum` prints them.
  std::string hex() const;
  auto operator<=>(const Digest&) const = default;
};

Digest digestOf(std::span<const std::byte> content);

/// XXH3-64.
std::uint64_t checksumOf(std::span<const std::byte> content);

/// Computes `digestOf` over content that arrives in parts.
class Digester {
 public:
  Digester();
  ~Digester();

  void add(std::span<const std::byte> content);
  Digest digest() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace worldc
