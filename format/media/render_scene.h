#pragma once

// A scene to render or export, in glTF's terms: right-handed, +Y up, fronts anticlockwise, colours
// linear. A world and a model both become a scene, which is then written as GLB or drawn.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "worldc/format/media/keyframes.h"
#include "worldc/format/model/kinds.h"

namespace worldc {

class GltfModel;

constexpr Vec3 widened(Float3 v) { return {v[0], v[1], v[2]}; }

/// The nearest number that a float can hold, or 0 for NaN.
inline double withinFloat(double value) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  return std::isnan(value) ? 0 : std::clamp(value, -kLargest, kLargest) + 0.0;
}

inline Float3 narrowed(Vec3 v) {
  return {static_cast<float>(withinFloat(v.x)), static_cast<float>(withinFloat(v.y)),
          static_cast<float>(withinFloat(v.z))};
}

/// Each is the number of indices that one of them takes.
enum class Topology : std::uint8_t { Points = 1, Lines = 2, Triangles = 3 };

/// Every number is finite and every index in range. A list is empty or as long as `positions`.
struct Surface {
  Topology topology = Topology::Triangles;
  std::vector<Float3> positions;
  std::vector<Float3> normals;    ///< Of length 1. Without them, faces are flat.
  std::vector<Float3> colors;     ///< From 0 to 1.
  std::vector<Float2> texcoords;  ///< From the top left.
  std::vector<std::uint32_t> indices;
  std::shared_ptr<const Deformation> deformation;  ///< If there is one, the above is its rest pose.
};

/// What a texture shows beyond its edge. The numbers are glTF's.
enum class SamplerWrap : std::uint16_t { Repeat = 10497, Clamp = 33071, Mirror = 33648 };

struct RenderTexture {
  Array image;  ///< A PNG or JPEG file, or nothing.
  SamplerWrap wrapS = SamplerWrap::Repeat;
  SamplerWrap wrapT = SamplerWrap::Repeat;
};

/// Numbers run from 0 to 1. A texture multiplies the colour that it is named after.
struct RenderMaterial {
  std::string name;
  Vec3 color{1, 1, 1};
  double opacity = 1;
  Vec3 glow;
  double roughness = 1;
  bool lit = true;
  std::optional<Vec3> specular;  ///< Tints the highlights.
  RenderTexture colorTexture;
  RenderTexture glowTexture;
  RenderTexture specularTexture;
  RenderTexture normalTexture;
};

/// Indexes into the scene's lists.
struct SurfaceInstance {
  std::size_t surface = 0;
  std::size_t material = 0;
  auto operator<=>(const SurfaceInstance&) const = default;
};

/// It shines along -Z.
struct RenderLight {
  LightModel model = LightModel::Point;
  Vec3 color{1, 1, 1};
  double intensity = 1;  ///< Lux if directional, else candela.
  double coneRadians = 0;
};

/// It looks along -Z.
struct RenderCamera {
  double verticalRadians = 0;
  double nearest = 0;
  std::optional<double> farthest;
  std::optional<Vec2> halfSize;  ///< In metres, if its rays are parallel.
};

struct RenderNode {
  std::string name;
  std::optional<std::size_t> parent;  ///< An earlier node.
  Matrix matrix;
  std::variant<std::monostate, SurfaceInstance, std::shared_ptr<const GltfModel>, RenderLight,
               RenderCamera>
      content;
  Motion motion;     ///< In a run. If there is any, it takes the place of `matrix`.
  Motion keyframes;  ///< As authored, for a node that no run moves.
  EntityIndex entity = EntityIndex::None;  ///< That it is part of.
};

struct RenderScene {
  std::string name;
  std::vector<RenderNode> nodes;
  std::vector<Surface> surfaces;
  std::vector<RenderMaterial> materials;
};

/// Appends a strip of lines or triangles to `indices`, as separate ones.
inline void appendStrip(std::span<const std::uint32_t> strip, Topology topology,
                        std::vector<std::uint32_t>& indices) {
  const auto corners = static_cast<std::size_t>(topology);
  for (std::size_t i = 0; i + corners <= strip.size(); ++i) {
    const auto one = strip.subspan(i, corners);
    indices.insert(indices.end(), one.begin(), one.end());
    if (topology == Topology::Triangles && i % 2 == 1) {
      std::swap(indices.back(), indices[indices.size() - 2]);
    }
  }
}

}  // namespace worldc
