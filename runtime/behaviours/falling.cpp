#include "worldc/runtime/behaviours/falling.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/identity.h"
#include "worldc/runtime/scene.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

const Terrain* terrainOf(const Scene& scene, Origin origin) {
  const Entity* authored = scene.find(origin.index);
  return authored ? std::get_if<Terrain>(&authored->kind) : nullptr;
}

}  // namespace

/// What the children of one parent have in common.
struct FallingSystem::Surroundings {
  Surroundings() = default;
  Surroundings(const Registry& registry, EntityId parentEntity)
      : parent(parentEntity),
        space(spaceOf(registry, parent)),
        up(space.offsetFromWorld({0, 1, 0})) {}

  EntityId parent = EntityId::None;
  Space space;
  std::optional<Vec3> up = Vec3{0, 1, 0};
};

void FallingSystem::update(double dt) {
  registry().eachInBulk([dt](Falling& falling, Pose& pose, Without<Parent> /*top*/,
                             Without<LandsOnTerrain> /*flat*/) {
    pose.position.y = falling.fall(pose.position.y, falling.floor, dt);
  });

  findTerrains();
  placeTerrains(EntityId::None);
  const bool terrainFalls =
      std::ranges::any_of(grounds_, [this](EntityId ground) { return isCarriedDown(ground); });

  // Siblings tend to be neighbours, and only those that depend on another faller need sorting.
  Surroundings around;
  bool parentFalls = false;
  const auto fallOrWait = [&](Falling& falling, Pose& pose, EntityId entity, EntityId parent) {
    if (parent != around.parent) {
      around = Surroundings(registry(), parent);
      parentFalls = isCarriedDown(parent);
    }
    if (terrainFalls && registry().has<LandsOnTerrain>(entity)) {
      order_.add(entity, grounds_);
    } else if (parentFalls) {
      order_.add(entity, {});
    } else {
      fall(falling, pose, entity, around, dt);
    }
  };
  registry().each([&](Falling& falling, Pose& pose, EntityId entity, Parent parent) {
    fallOrWait(falling, pose, entity, parent.entity);
  });
  registry().each(
      [&](Falling& falling, Pose& pose, EntityId entity, LandsOnTerrain /*tag*/,
          Without<Parent> /*top*/) { fallOrWait(falling, pose, entity, EntityId::None); });

  for (const EntityId entity : order_.take(registry())) {
    if (terrainFalls) {
      placeTerrains(entity);
    }
    registry().visit(entity, [&](Falling& falling, Pose& pose) {
      fall(falling, pose, entity, Surroundings(registry(), registry().parentOf(entity)), dt);
    });
  }
}

void FallingSystem::findTerrains() {
  grounds_.clear();
  registry().each([this](Ground /*tag*/, Origin origin, EntityId entity) {
    if (terrainOf(scene_, origin)) {
      grounds_.push_back(entity);
    }
  });
}

void FallingSystem::placeTerrains(EntityId faller) {
  terrains_.clear();
  for (const EntityId ground : grounds_) {
    if (!registry().isWithin(ground, faller)) {
      terrains_.push_back({.terrain = terrainOf(scene_, registry().get<Origin>(ground)),
                           .position = worldPosition(registry(), ground)});
    }
  }
}

/// The highest terrain that is not overhead. If all are, the entity is below its floor and stays.
double FallingSystem::floorAt(Vec3 position, double elsewhere) const {
  // Or rounding could sink a resting entity through one terrain onto the next.
  const double reach = position.y + 1e-9 * (1 + std::abs(position.y));
  std::optional<double> below;
  std::optional<double> overhead;
  for (const auto& [terrain, corner] : terrains_) {
    if (const auto height = heightAt(*terrain, position.x - corner.x, position.z - corner.z)) {
      const double surface = corner.y + *height;
      std::optional<double>& highest = surface <= reach ? below : overhead;
      highest = std::max(highest.value_or(surface), surface);
    }
  }
  return below.value_or(overhead.value_or(elsewhere));
}

bool FallingSystem::isCarriedDown(EntityId entity) const {
  while (entity != EntityId::None && !registry().has<Falling>(entity)) {
    entity = registry().parentOf(entity);
  }
  return entity != EntityId::None;
}

void FallingSystem::fall(Falling& falling, Pose& pose, EntityId entity, const Surroundings& around,
                         double dt) const {
  const Vec3 start = around.space.toWorld(pose.position);
  const double floor =
      registry().has<LandsOnTerrain>(entity) ? floorAt(start, falling.floor) : falling.floor;
  const double y = falling.fall(start.y, floor, dt);
  if (y == start.y || !around.up) {
    return;
  }
  Vec3 position = pose.position + *around.up * (y - start.y);
  const auto height = [&] { return around.space.toWorld(position).y; };
  if (y == floor) {
    // A second step takes up the rounding of the first.
    position = position + *around.up * (floor - height());
  }
  // A turned or scaled space may have no point exactly on the floor, and then one above it serves.
  for (double lift = floor - height(); height() < floor && std::isfinite(lift); lift *= 2) {
    position = position + *around.up * lift;
  }
  const bool resting = y == floor && height() >= start.y;
  if (isFinite(position) && !resting) {
    pose.position = position;
  }
}

}  // namespace worldc::sim
