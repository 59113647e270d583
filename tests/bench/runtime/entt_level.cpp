#include "worldc/tests/bench/runtime/entt_level.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <entt/entity/registry.hpp>
#include <fmt/core.h>

#include "worldc/runtime/runtime.h"

namespace worldc::bench {

using namespace sim;

constexpr double kTick = 1.0 / kDefaultRate;

struct ChildOf {
  entt::entity parent;
};
/// Of an entity that has moving children.
struct WorldSpace {
  Space space;
  Vec3 up;
};
/// The falling of an entity that has a parent or lands on terrain.
struct Descent {
  Falling falling;
  entt::entity parent;
  bool landsOnTerrain;
};
struct Chase {
  Follow follow;
  entt::entity parent;
  entt::entity target;
  int depth;
};
template <class Anchored>
struct Rig {
  std::array<entt::entity, std::tuple_size_v<decltype(Anchored().anchors())>> anchors;
};
struct Expiry {
  Nanoseconds time;
};
struct Cloud {
  Spawner spawner;
  std::uint64_t key;
  entt::entity parent;
  Descent descent;
  Nanoseconds lifetime;
  Vec3 scale;
  std::string name;
  std::uint64_t copies = 0;
};

class EnttLevel::State {
 public:
  explicit State(const Simulation& start) : random_(start.options().seed) {
    const Registry& ours = start.registry();
    ours.each([&](EntityId entity, const Pose& pose, const Name& name, Identity identity) {
      const entt::entity twin = twins_[entity] = registry_.create();
      registry_.emplace<Pose>(twin, pose);
      registry_.emplace<Name>(twin, name);
      registry_.emplace<Identity>(twin, identity);
    });
    twins_[EntityId::None] = entt::null;
    ours.each([&](EntityId entity, Parent parent) {
      registry_.emplace<ChildOf>(twins_[entity], twins_[parent.entity]);
    });
    ours.each([&](EntityId entity, Ground /*tag*/, Origin origin) {
      terrain_ = &std::get<Terrain>(start.scene().find(origin.index)->kind);
      terrainCorner_ = worldPosition(ours, entity);
    });
    copyMovers(ours);
    copySpawners(start);
  }

  void step() {
    ++clock_.tick;
    for (const auto [entity, expiry] : registry_.view<Expiry>().each()) {
      if (expiry.time <= clock_.now()) {
        registry_.destroy(entity);
      }
    }
    placeParents();
    fall();
    walk();
    chase();
    fit<DualAnchor>();
    fit<TripleAnchor>();
    spawn();
  }

  bool equals(const Simulation& simulation) const {
    std::unordered_map<std::uint64_t, Pose> poses;
    registry_.view<Identity, Pose>().each(
        [&](Identity identity, const Pose& pose) { poses[identity.key] = pose; });
    bool alike = poses.size() == simulation.registry().size();
    simulation.registry().each(
        [&](Identity identity, const Pose& pose) { alike = alike && poses[identity.key] == pose; });
    return alike;
  }

 private:
  entt::entity parentWithSpace(const Registry& ours, EntityId child) {
    const entt::entity parent = twins_[ours.parentOf(child)];
    if (parent != entt::null) {
      registry_.emplace_or_replace<WorldSpace>(parent);
    }
    return parent;
  }

  void copyMovers(const Registry& ours) {
    ours.each([&](EntityId entity, const Falling& falling) {
      if (const bool lands = ours.has<LandsOnTerrain>(entity); lands || ours.has<Parent>(entity)) {
        registry_.emplace<Descent>(twins_[entity], falling, parentWithSpace(ours, entity), lands);
      } else {
        registry_.emplace<Falling>(twins_[entity], falling);
      }
    });
    ours.each([&](EntityId entity, Patrol patrol, const Route& route) {
      patrol.startLeg(registry_.get<Pose>(twins_[entity]), route.points(), 0);
      registry_.emplace<Patrol>(twins_[entity], patrol);
      registry_.emplace<Route>(twins_[entity], route);
    });
    ours.each([&](EntityId entity, const Follow& follow) {
      int depth = 0;
      for (EntityId ahead = follow.target; ours.has<Follow>(ahead);
           ahead = ours.get<Follow>(ahead).target) {
        ++depth;
      }
      parentWithSpace(ours, follow.target);
      registry_.emplace<Chase>(twins_[entity], follow, parentWithSpace(ours, entity),
                               twins_[follow.target], depth);
    });
    registry_.sort<Chase>([](const Chase& a, const Chase& b) {
      return std::pair(a.depth, a.target) < std::pair(b.depth, b.target);
    });
    copyRigs<DualAnchor>(ours);
    copyRigs<TripleAnchor>(ours);
  }

  template <class Anchored>
  void copyRigs(const Registry& ours) {
    ours.each([&](EntityId entity, const Anchored& anchored) {
      auto& rig = registry_.emplace<Rig<Anchored>>(twins_[entity]);
      std::ranges::transform(anchored.anchors(), rig.anchors.begin(),
                             [&](EntityId one) { return twins_[one]; });
    });
  }

  void copySpawners(const Simulation& start) {
    start.registry().each([&](EntityId entity, const Spawner& spawner, Identity identity) {
      const Entity& drop = *start.scene().find(spawner.rule.original);
      const auto& [speed, acceleration, floor] = *behaviour::behaviourOf<behaviour::Falling>(drop);
      const entt::entity parent = parentWithSpace(start.registry(), entity);
      registry_.emplace<Cloud>(
          twins_[entity], spawner, identity.key, parent,
          Descent{{speed, acceleration, floor.height}, parent, floor.terrain},
          nanosecondsIn(behaviour::behaviourOf<behaviour::Lifetime>(drop)->seconds),
          localPose(drop).scale, drop.name);
    });
  }

  void placeParents() {
    for (const auto [entity, placed] : spaces_.each()) {
      Space space;
      for (entt::entity above = entity;; above = parents_.get(above).parent) {
        space = space.within(poses_.get(above));
        if (!parents_.contains(above)) {
          break;
        }
      }
      placed = {space, space.offsetFromWorld({0, 1, 0}).value()};
    }
  }

  const WorldSpace& spaceOf(entt::entity parent) const {
    static constexpr WorldSpace kWorld{{}, {0, 1, 0}};
    return parent == entt::null ? kWorld : spaces_.get(parent);
  }

  void fall() {
    if (!registry_.storage<Falling>().empty()) {
      registry_.group<Falling, Pose>().each([](Falling& falling, Pose& pose) {
        pose.position.y = falling.fallOrRest(pose.position.y, falling.floor, kTick);
      });
    }
    for (const auto [entity, descent] : registry_.storage<Descent>().each()) {
      descend(descent, poses_.get(entity).position);
    }
  }

  void descend(Descent& descent, Vec3& own) const {
    const WorldSpace& around = spaceOf(descent.parent);
    const Space& space = around.space;
    const auto toWorld = [&](Vec3 at) {
      return space.x * at.x + space.y * at.y + space.z * at.z + space.origin;
    };
    const Vec3 start = toWorld(own);
    double floor = descent.falling.floor;
    if (descent.landsOnTerrain) {
      const auto height =
          heightAt(*terrain_, start.x - terrainCorner_.x, start.z - terrainCorner_.z);
      floor = height ? terrainCorner_.y + *height : floor;
    }
    const double speed = descent.falling.speed;
    const double y = descent.falling.fallOrRest(start.y, floor, kTick);
    if (y == start.y) {
      return;
    }
    Vec3 position = own + around.up * (y - start.y);
    if (y == floor) {
      position = position + around.up * (floor - toWorld(position).y);
    }
    for (double lift = floor - toWorld(position).y; toWorld(position).y < floor; lift *= 2) {
      position = position + around.up * lift;
    }
    if (y == floor && toWorld(position).y >= start.y) {
      descent.falling.speed = speed;
    } else {
      own = position;
    }
  }

  void walk() {
    for (const auto [entity, patrol] : registry_.storage<Patrol>().each()) {
      if (Pose& pose = poses_.get(entity); !patrol.approach(pose.position, patrol.speed * kTick)) {
        patrol.walk(pose, registry_.get<Route>(entity).points(), patrol.speed * kTick);
      }
    }
  }

  void chase() {
    for (const auto [entity, chase] : registry_.storage<Chase>().each()) {
      const Vec3 goal = spaceOf(parents_.get(chase.target).parent)
                            .space.toWorld(poses_.get(chase.target).position);
      Vec3& position = poses_.get(entity).position;
      position = chase.follow.step(position, spaceOf(chase.parent).space, goal, kTick);
    }
  }

  template <class Anchored>
  void fit() {
    for (const auto [entity, rig] : registry_.storage<Rig<Anchored>>().each()) {
      std::array<Vec3, std::tuple_size_v<decltype(rig.anchors)>> points;
      double rounding = 0;
      for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = poses_.get(rig.anchors[i]).position;
        rounding = std::max(rounding, roundingNear(points[i]));
      }
      Pose& pose = poses_.get(entity);
      pose = Anchored::fitted(pose, points, rounding);
    }
  }

  void spawn() {
    for (const auto [entity, cloud] : registry_.storage<Cloud>().each()) {
      Spawner& spawner = cloud.spawner;
      while (*spawner.due <= clock_.now()) {
        Pose place = spawner.placeOfCopy(poses_.get(entity), random_.fork(cloud.key));
        place.scale = cloud.scale;
        const entt::entity copy = registry_.create();
        poses_.emplace(copy, place);
        parents_.emplace(copy, cloud.parent);
        registry_.emplace<Name>(copy, fmt::format("{}#{}", cloud.name, ++cloud.copies));
        registry_.emplace<Identity>(copy, Random(cloud.key).fork(spawner.waits).next());
        registry_.emplace<Descent>(copy, cloud.descent);
        registry_.emplace<Expiry>(copy, clock_.now() + cloud.lifetime);
        ++spawner.waits;
        *spawner.due += spawner.lengthOfWait(random_.fork(cloud.key));
      }
    }
  }

  entt::registry registry_;
  entt::storage_for_t<Pose>& poses_ = registry_.storage<Pose>();
  entt::storage_for_t<ChildOf>& parents_ = registry_.storage<ChildOf>();
  entt::storage_for_t<WorldSpace>& spaces_ = registry_.storage<WorldSpace>();
  std::map<EntityId, entt::entity> twins_;
  Clock clock_;
  Random random_;
  const Terrain* terrain_ = nullptr;
  Vec3 terrainCorner_;
};

EnttLevel::EnttLevel(const sim::Simulation& start) : state_(std::make_unique<State>(start)) {}
EnttLevel::~EnttLevel() = default;
void EnttLevel::step() { state_->step(); }
bool EnttLevel::equals(const sim::Simulation& simulation) const {
  return state_->equals(simulation);
}

}  // namespace worldc::bench
