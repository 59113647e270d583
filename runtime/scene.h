#pragma once

#include <filesystem>
#include <memory>

#include "worldc/format/behaviours/outline.h"
#include "worldc/format/limits.h"
#include "worldc/format/model/world.h"

namespace worldc::sim {

/// A world made ready to run. It never changes, so simulations on any threads can share it.
class Scene {
 public:
  /// Throws `Failure` if a behaviour breaks a rule, as none in a world that worldc built does.
  explicit Scene(World world);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  const World& world() const { return world_; }
  const behaviour::Outline& outline() const { return outline_; }

  /// Null if the world has no such entity.
  const Entity* find(EntityIndex index) const {
    return offsetOf(index) < world_.entities.size() ? &outline_[index] : nullptr;
  }

 private:
  World world_;
  behaviour::Outline outline_;
};

/// Reads a world file. Throws `Failure` if it is unreadable, damaged or past a limit.
std::shared_ptr<const Scene> openScene(const std::filesystem::path& path,
                                       const Limits& limits = {});

}  // namespace worldc::sim
