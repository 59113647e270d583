#pragma once

// The scene: a world as one canonical Cap'n Proto message, with its arrays left outside.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"

namespace worldc {

struct EncodedScene {
  std::vector<std::byte> message;
  std::vector<Array> arrays;  ///< Those that the message lists, in its order.
};

EncodedScene encodeScene(const World& world);

/// What the scene knows of an array without reading it.
struct ArrayInfo {
  Scalar scalar;
  std::uint64_t size;
  Digest digest;
};

/// Finds the values of all of a scene's arrays.
using ArrayLocator = std::function<std::vector<Array>(std::span<const ArrayInfo>)>;

/// `message` must be aligned to 8 bytes. Throws `Damage`, or `Failure` past a limit.
World decodeScene(std::span<const std::byte> message, const ArrayLocator& locate,
                  const Limits& limits);

}  // namespace worldc
