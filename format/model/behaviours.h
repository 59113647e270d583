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

/// What keeps a walker's height: nothing, or the surface of the terrain.
enum class Footing : std::uint8_t { None, Terrain };
constexpr auto wordsOf(Footing /*tag*/) { return words("none", "terrain"); }

struct Patrol {
  std::vector<Vec3> route;
  double speed = 0;
  Footing ground = Footing::None;
  static constexpr std::string_view kName = "patrol";
  WORLDC_RECORD(Patrol, route, speed, ground)
};

struct Follow {
  EntityIndex target = EntityIndex::None;
  double minDistance = 0;
  double maxDistance = 0;
  Footing ground = Footing::None;
  static constexpr std::string_view kName = "follow";
  WORLDC_RECORD(Follow, target, minDistance, maxDistance, ground)
};

/// The box around an entity's meshes, in its own space, for `fit="bounds"`. An anchor without one
/// stretches the unit cube about the origin. All zeros means that it has yet to be measured.
struct Fit {
  Vec3 min;
  Vec3 max;
  WORLDC_RECORD(Fit, min, max)
};

struct DualAnchor {
  EntityIndex bottom = EntityIndex::None;
  EntityIndex top = EntityIndex::None;
  std::optional<Fit> fit;
  static constexpr std::string_view kName = "dualAnchor";
  WORLDC_RECORD(DualAnchor, bottom, top, fit)
};

struct TripleAnchor {
  EntityIndex topLeft = EntityIndex::None;
  EntityIndex topRight = EntityIndex::None;
  EntityIndex bottomRight = EntityIndex::None;
  std::optional<Fit> fit;
  static constexpr std::string_view kName = "tripleAnchor";
  WORLDC_RECORD(TripleAnchor, topLeft, topRight, bottomRight, fit)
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
