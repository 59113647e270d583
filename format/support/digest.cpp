#include "worldc/format/support/digest.h"

#include <bit>

#include <fmt/ranges.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace worldc {
namespace {

Digest canonicalDigest(XXH128_hash_t hash) {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, hash);
  return std::bit_cast<Digest>(canonical);
}

}  // namespace

std::string Digest::hex() const { return fmt::format("{:02x}", fmt::join(bytes, "")); }

Digest digestOf(std::span<const std::byte> content) {
  return canonicalDigest(XXH3_128bits(content.data(), content.size()));
}

std::uint64_t checksumOf(std::span<const std::byte> content) {
  return XXH3_64bits(content.data(), content.size());
}

struct Digester::State {
  XXH3_state_t xxh3;
};

Digester::Digester() : state_(std::make_unique<State>()) { XXH3_128bits_reset(&state_->xxh3); }

Digester::~Digester() = default;

void Digester::add(std::span<const std::byte> content) {
  XXH3_128bits_update(&state_->xxh3, content.data(), content.size());
}

Digest Digester::digest() const { return canonicalDigest(XXH3_128bits_digest(&state_->xxh3)); }

}  // namespace worldc
