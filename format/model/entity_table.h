#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "worldc/format/model/entity.h"

namespace worldc {

/// The entities of a world, in document order, wherever they lie. Over a world file, it answers
/// from the stored columns and builds an `Entity` only when asked for one. Any threads may share
/// it, and what it gives stays valid for as long as it lasts.
class EntityTable {
 public:
  virtual ~EntityTable() = default;

  virtual std::size_t size() const = 0;
  virtual EntityIndex parent(EntityIndex index) const = 0;
  /// What a path calls the entity: its name, or else its kind.
  virtual std::string_view pathName(EntityIndex index) const = 0;
  /// Nothing if its id is derived.
  virtual std::optional<Uuid> authoredId(EntityIndex index) const = 0;
  virtual Pose localPose(EntityIndex index) const = 0;
  virtual bool isTerrain(EntityIndex index) const = 0;
  virtual std::span<const Behaviour> behaviours(EntityIndex index) const = 0;

  virtual const Entity& entity(EntityIndex index) const = 0;
  /// Visits each in order, and keeps none. An id that is derived may be left empty.
  virtual void forEach(const std::function<void(EntityIndex, const Entity&)>& visit) const = 0;
  /// This builds every one.
  virtual std::span<const Entity> all() const = 0;
};

/// The entities must outlive the table.
std::shared_ptr<const EntityTable> tableOf(std::span<const Entity> entities);

}  // namespace worldc
