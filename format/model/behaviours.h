#pragma once

// What entities do when a world runs; worldc-simulation(7) defines each behaviour.
// Lengths are metres and times are seconds.

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc::behaviour {

struct Floor {
  bool terrain = false;  ///< The highest terrain under the entity, instead of `height`.
  double height = 0;     ///< In world space.
  WORLDC_RECORD(Floor, terrain, height)
};

struct Falling {
  double speed = 10;
  double acceleration = 0;
  Floor floor;
  static constexpr std::string_view kName = "falling";
  WORLDC_RECORD(Falling, speed, acceleration, floor)
};

struct Patrol {
  std::vector<Vec3> route;
  double speed = 0;
  static constexpr std::string_view kName = "patrol";
  WORLDC_RECORD(Patrol, route, speed)
};

struct Follow {
  EntityIndex target = EntityIndex::None;
  double minDistance = 0;
  double maxDistance = 0;
  static constexpr std::string_view kName = "follow";
  WORLDC_RECORD(Follow, target, minDistance, maxDistance)
};

struct DualAnchor {
  EntityIndex bottom = EntityIndex::None;
  EntityIndex top = EntityIndex::None;
  static constexpr std::string_view kName = "dualAnchor";
  WORLDC_RECORD(DualAnchor, bottom, top)
};

struct TripleAnchor {
  EntityIndex topLeft = EntityIndex::None;
  EntityIndex topRight = EntityIndex::None;
  EntityIndex bottomRight = EntityIndex::None;
  static constexpr std::string_view kName = "tripleAnchor";
  WORLDC_RECORD(TripleAnchor, topLeft, topRight, bottomRight)
};

struct Axes {
  bool x = false;
  bool y = false;
  bool z = false;
  WORLDC_RECORD(Axes, x, y, z)
};

struct Spawn {
  EntityIndex original = EntityIndex::None;  ///< The template to copy.
  double minInterval = 1;
  double maxInterval = 2;
  Vec3 extentMin;
  Vec3 extentMax;
  Axes lockRotation;
  std::optional<std::uint32_t> limit;  ///< Copies alive at once.
  static constexpr std::string_view kName = "spawn";
  WORLDC_RECORD(Spawn, original, minInterval, maxInterval, extentMin, extentMax, lockRotation,
                limit)
};

/// The entity and its children are not live: they exist to be copied.
struct Template {
  static constexpr std::string_view kName = "template";
  WORLDC_RECORD(Template, )
};

struct Lifetime {
  double seconds = 0;
  static constexpr std::string_view kName = "lifetime";
  WORLDC_RECORD(Lifetime, seconds)
};

}  // namespace worldc::behaviour

namespace worldc {

using Behaviour = std::variant<behaviour::Falling, behaviour::Patrol, behaviour::Follow,
                               behaviour::DualAnchor, behaviour::TripleAnchor, behaviour::Spawn,
                               behaviour::Template, behaviour::Lifetime>;

}  // namespace worldc
