#pragma once

// The scene of format 1: a world as one canonical Cap'n Proto message, with its arrays left
// outside.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// A smaller array lies in the scene, where it takes less room than its digest and padding would.
inline constexpr std::size_t kLargestInlineArray = 64;

struct EncodedScene {
  std::vector<std::byte> message;
  std::vector<Array> arrays;  ///< Those that the message lists but does not hold, in its order.
};

EncodedScene encodeScene(const World& world);

struct SceneSize {
  std::uint64_t messageBytes;
  std::vector<Array> arrays;
};

/// What `encodeScene` would come to, without the time or the room for writing it.
SceneSize measureScene(const World& world);

/// What the scene knows of an array without reading it.
struct ArrayInfo {
  Scalar scalar = Scalar::Float32;
  std::uint64_t size = 0;
  Digest digest;
  WORLDC_RECORD(ArrayInfo, scalar, size, digest)
};

/// Finds the values of the arrays that lie outside a scene.
using ArrayLocator = std::function<std::vector<Array>(std::span<const ArrayInfo>)>;

/// `message` must be aligned to 8 bytes. Throws `Damage`, or `Failure` past a limit.
World decodeScene(std::span<const std::byte> message, const ArrayLocator& locate,
                  const Limits& limits);

}  // namespace worldc
