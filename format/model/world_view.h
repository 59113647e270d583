#pragma once

#include <memory>

#include "worldc/format/model/entity_table.h"
#include "worldc/format/model/world.h"

namespace worldc {

/// A world that is read only as far as it is used. Any threads may share it.
class WorldView {
 public:
  virtual ~WorldView() = default;

  virtual const EntityTable& entities() const = 0;
  /// The metadata, the library and all else. Its list of entities may be empty.
  virtual const World& withoutEntities() const = 0;
  /// The first call may have to build all of it.
  virtual const World& world() const = 0;
  /// The view is of no use afterwards.
  virtual World takeWorld() && = 0;
};

std::unique_ptr<WorldView> viewOf(World world);

}  // namespace worldc
