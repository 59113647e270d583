#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string>

#include "worldc/format/media/gltf_document.h"
#include "worldc/format/support/files.h"

namespace worldc::gltf {

enum class ViewTarget : std::uint16_t { None = 0, Vertices = 34962, Indices = 34963 };

/// A GLB file under construction. Its binary chunk is buffer 0.
class GlbBuilder {
 public:
  /// Appends to one of the top-level lists, and gives the index.
  std::size_t add(const char* list, Json item) {
    Json& items = root[list];
    items.push_back(std::move(item));
    return items.size() - 1;
  }

  std::size_t countOf(const char* list) const { return listIn(root, list).size(); }

  /// Gives the offset.
  std::size_t addBytes(std::span<const std::byte> bytes);
  /// Gives the offset of the one copy of a buffer, which several models may name.
  std::size_t addBuffer(const Array& content);
  std::size_t addView(std::span<const std::byte> bytes);

  std::size_t addAccessor(std::span<const std::byte> bytes, Component component, std::size_t width,
                          ViewTarget target);

  /// With their bounds, which positions and times must have. There must be some.
  template <std::size_t Width>
  std::size_t addFloats(const std::vector<std::array<float, Width>>& tuples, ViewTarget target) {
    const std::size_t index =
        addAccessor(std::as_bytes(std::span(tuples)), Component::Float, Width, target);
    Json& accessor = root["accessors"][index];
    for (std::size_t k = 0; k < Width; ++k) {
      const auto [least, most] =
          std::ranges::minmax(tuples, {}, [&](const auto& tuple) { return tuple[k]; });
      accessor["min"].push_back(least[k]);
      accessor["max"].push_back(most[k]);
    }
    return index;
  }

  /// A child of `parent`, or else a node that is yet to be given a place.
  std::size_t addNode(std::optional<std::size_t> parent, const std::string& name, const Pose& pose);

  /// An item for `images`. A file that is missing or of no known format becomes one white pixel.
  Json imageOf(const Array& file);

  std::string useExtension(const std::string& name) { return *extensionsUsed.insert(name).first; }

  /// The last call. Throws `Failure` if the file would pass the format's limit of 4 GiB.
  void write(Sink& sink);

  Json root = {{"buffers", Json::array({Json::object()})}};
  std::set<std::string> extensionsUsed;
  std::set<std::string> extensionsRequired;

 private:
  std::string binary_;
  std::map<Digest, std::size_t> bufferOffsets_;
  std::map<Digest, std::size_t> imageViews_;
};

/// Readers hold every number in a float.
template <class Number>
std::array<Number, 3> listOf(Vec3 v) {
  return {static_cast<Number>(withinFloat(v.x)), static_cast<Number>(withinFloat(v.y)),
          static_cast<Number>(withinFloat(v.z))};
}

template <class Number>
std::array<Number, 4> listOf(Quat q) {
  const auto [x, y, z] = listOf<Number>(Vec3{q.x, q.y, q.z});
  return {x, y, z, static_cast<Number>(withinFloat(q.w))};
}

}  // namespace worldc::gltf
