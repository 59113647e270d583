#pragma once

// Lays the arrays that are outside the scene into sections, and finds them there again.

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "worldc/format/file/array_filter.h"
#include "worldc/format/file/container.h"
#include "worldc/format/file/scene.h"

namespace worldc {

struct ShapedArray {
  Array array;
  ArrayShape shape;
};

using ArraySection = std::vector<ShapedArray>;

/// Keeps the order. Terrain, meshes and files never share a section, so that a reader who wants one
/// sort inflates no other.
std::vector<ArraySection> arrangeArrays(const World& world, std::span<const Array> arrays);

PackedSection packArrays(const ArraySection& section, int level);

/// The most that an array adds to its section, unpacked.
std::uint64_t mostBytesInSection(const Array& array);

/// An open file, which lives for as long as any of its arrays.
struct WorldBytes {
  WorldBytes(std::string_view fileName, std::string bytes, const Limits& limits)
      : name(fileName), container(std::move(bytes), limits) {}

  std::string name;
  ContainerReader container;
};

/// Gives arrays that are inflated on first use, and lists each under its section in `summary`.
/// Throws `Damage`.
std::vector<Array> locateArrays(const std::shared_ptr<const WorldBytes>& file,
                                std::span<const ArrayInfo> infos, WorldFileSummary& summary);

}  // namespace worldc
