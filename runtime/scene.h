#pragma once

#include <filesystem>
#include <memory>

#include "worldc/format/behaviours/outline.h"
#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"
#include "worldc/format/model/world_view.h"

namespace worldc::sim {

/// A world made ready to run. It never changes, so simulations on any threads can share it.
class Scene {
 public:
  /// Throws `Failure` if a behaviour breaks a rule, as none in a world that worldc built does.
  explicit Scene(World world);
  explicit Scene(std::unique_ptr<const WorldView> view);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// For a world file, the first call builds the whole world. `entities` and `find` do not.
  const World& world() const { return view_->world(); }
  const EntityTable& entities() const { return view_->entities(); }
  const behaviour::Outline& outline() const { return outline_; }

  /// Null if the world has no such entity.
  const Entity* find(EntityIndex index) const {
    return offsetOf(index) < entities().size() ? &outline_[index] : nullptr;
  }

 private:
  std::unique_ptr<const WorldView> view_;
  behaviour::Outline outline_;
};

/// Reads a world file. Throws `Failure` if it is unreadable, damaged or past a limit.
std::shared_ptr<const Scene> openScene(const std::filesystem::path& path,
                                       const Limits& limits = {});

}  // namespace worldc::sim
