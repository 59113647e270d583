#pragma once

// Animation that was authored as keyframes. A world holds only the pose at the authored key, so
// this lies beside one that was just compiled, and is never stored.

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "worldc/format/model/library.h"

namespace worldc {

using Float2 = std::array<float, 2>;
using Float3 = std::array<float, 3>;

struct PoseAt {
  double seconds = 0;
  Pose pose;
};

/// By rising time, from 0 or later.
using Motion = std::vector<PoseAt>;

/// A surface's vertices in another shape. There may be no normals.
struct VertexFrame {
  double seconds = 0;
  std::vector<Float3> positions;
  std::vector<Float3> normals;
};

struct Joint {
  std::optional<std::size_t> parent;  ///< It may come later.
  Pose rest;
  Matrix inverseBind;
  Motion motion;
};

struct Skin {
  std::vector<Joint> joints;
  VertexFrame bound;  ///< The vertices that the joints move.
  /// For each vertex. The weights add up to 1, and no joint that has one is repeated.
  std::vector<std::array<std::uint16_t, 4>> influences;
  std::vector<std::array<float, 4>> weights;
};

/// A skin, or else frames to blend between.
struct Deformation {
  std::optional<Skin> skin;
  std::vector<VertexFrame> frames;
};

struct Keyframes {
  struct OfPart {
    std::shared_ptr<const Deformation> deformation;  ///< Null if its shape is fixed.
    Motion motion;                                   ///< Takes the place of its matrix.
  };

  std::map<Ref<Part>, OfPart> parts;
  std::map<EntityIndex, Motion> entities;
  std::set<std::string> omissions;  ///< What moves but could not be put so, fit to print.
};

}  // namespace worldc
