#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "worldc/format/model/behaviours.h"
#include "worldc/format/model/geometry.h"
#include "worldc/format/model/kinds.h"
#include "worldc/format/model/values.h"

namespace worldc {

/// A pose that gives the extent in metres instead of a scale.
struct SizedPose {
  Vec3 position;
  Quat rotation;
  Vec3 size{1, 1, 1};
  static constexpr std::string_view kName = "size";
  WORLDC_RECORD(SizedPose, position, rotation, size)
};

/// A rectangle in fractions of the parent's, from its top left.
struct CanvasRectangle {
  Vec2 position;
  Vec2 size{1, 1};
  std::optional<HorizontalAlignment> alignHorizontal;
  std::optional<VerticalAlignment> alignVertical;
  bool stretchToParent = false;
  static constexpr std::string_view kName = "canvas";
  WORLDC_RECORD(CanvasRectangle, position, size, alignHorizontal, alignVertical, stretchToParent)
};

/// An entity's place relative to its parent, in the form that it was authored in.
using Transform = std::variant<Pose, SizedPose, CanvasRectangle, Matrix>;

struct PlacementSocket {
  Vec3 position;
  Quat rotation;
  Vec3 connectingOffset;
  WORLDC_RECORD(PlacementSocket, position, rotation, connectingOffset)
};

/// The real surface that holds an entity in augmented reality.
enum class Anchor : std::uint8_t { None, Floor, Wall, Table };
constexpr auto wordsOf(Anchor /*tag*/) { return words("none", "floor", "wall", "table"); }

struct Entity {
  std::string name;  ///< VEML's `tag` or XML3D's `id`. It need not be unique, and may be empty.
  Uuid id;
  bool idDerived = true;  ///< The id was made from the entity's path, as none was authored.
  EntityIndex parent = EntityIndex::None;
  Transform transform;
  Kind kind;
  bool hidden = false;  ///< It hides its descendants too.
  std::string onLoadEvent;
  std::string synchronizer;  ///< The id of a `SynchronizationService`.
  Anchor anchor = Anchor::None;
  std::vector<PlacementSocket> placementSockets;
  std::vector<Behaviour> behaviours;  ///< At most one of each sort, in the order of `Behaviour`.
  std::vector<Extra> extras;
  WORLDC_RECORD(Entity, name, id, idDerived, parent, transform, kind, hidden, onLoadEvent,
                synchronizer, anchor, placementSockets, behaviours, extras)
};

/// How the entity's transform acts in its parent's space. A size is divided by the mesh's
/// extent, or by 1 m where that is unknown. A terrain is only moved, and a canvas rectangle has no
/// effect in space.
Pose localPose(const Entity& entity);
Pose localPose(const Transform& transform, const Kind& kind);

/// `localPose` as a matrix, but with an authored matrix kept exactly.
Matrix localMatrix(const Entity& entity);

}  // namespace worldc
