#include "worldc/runtime/behaviours/follow.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/behaviours/ground.h"
#include "worldc/runtime/behaviours/lanes.h"
#include "worldc/runtime/behaviours/move_plan.h"

namespace worldc::sim {

/// A space and its inverse, laid out to work on the three coordinates at once. It gives the same
/// bits as `Space`, but does not guard against overflow.
struct alignas(32) FollowFrame {
  FollowFrame(const Space& space, const Registry& /*registry*/, EntityId /*entity*/)
      : x(space.x), y(space.y), z(space.z), origin(space.origin) {
    const Vec3 a = cross(space.y, space.z);
    const Vec3 b = cross(space.z, space.x);
    const Vec3 c = cross(space.x, space.y);
    const double ownVolume = dot(space.x, a);
    // The fourth lanes of these three are spare.
    inverseX = Lanes(a.x, b.x, c.x, std::isnormal(ownVolume) ? ownVolume : 0);
    inverseY = Lanes(a.y, b.y, c.y, roundingNear(space.origin));
    inverseZ = Lanes(a.z, b.z, c.z, 0);
  }

  Space space() const { return {x.vec3(), y.vec3(), z.vec3(), origin.vec3()}; }
  double volume() const { return inverseX[3]; }
  double roundingOfOrigin() const { return inverseY[3]; }

  Lanes toWorld(Vec3 point) const { return x * point.x + y * point.y + z * point.z + origin; }
  Lanes fromWorld(const Lanes& point) const {
    const Lanes offset = point - origin;
    return (inverseX * offset[0] + inverseY * offset[1] + inverseZ * offset[2]) / volume();
  }

  Lanes x, y, z, origin;
  Lanes inverseX, inverseY, inverseZ;
};

namespace {

double wantedDistance(const Follow& follow, double distance, double rounding, double dt) {
  // One that was put at the greatest distance may measure a little more, and must still close in.
  const double closing = (follow.maxDistance - follow.minDistance) * dt;
  return distance > follow.maxDistance + rounding
             ? follow.maxDistance
             : std::max(follow.minDistance, std::min(distance, follow.maxDistance) - closing);
}

}  // namespace

Vec3 Follow::step(Vec3 position, const Space& space, Vec3 goal, double dt) const {
  const Vec3 start = space.toWorld(position);
  const double distance = length(start - goal);
  if (!std::isfinite(distance) || distance <= minDistance) {
    return position;
  }
  const double rounding = roundingNear(start) + roundingNear(goal) + roundingNear(space.origin);
  const double wanted = wantedDistance(*this, distance, rounding, dt);
  return space.fromWorld(goal + (start - goal) / distance * wanted).value_or(position);
}

class FollowSystem::Mover {
 public:
  Mover(Registry& registry, const SystemContext& context)
      : registry_(registry), scene_(context.scene), spaces_(registry, context.version) {}

  void update(double dt) {
    const auto levels = plan_.levels(registry_);
    if (levels.empty()) {
      return;
    }
    spaces_.refresh();
    const WritableView<Pose> poses = registry_.edit<Pose>(plan_.slots());
    if (registry_.view<FollowsOnTerrain>().slots().wordCount() > 0) {
      terrains_.refresh(registry_, scene_);
    }
    for (const std::span<const Step> level : levels) {
      spaces_.refresh();
      runLevel(
          level, registry_.workers(),
          [&](std::span<const Step> steps, std::vector<const Step*>& left) {
            detail::callWithWidestVectors([&] { moveMany(steps, poses, dt, left); });
          },
          [&](const Step& step) { moveOne(step, poses, dt); });
    }
  }

 private:
  using Step = MovePlan<Follow>::Step;

  /// Each stage is a loop of its own, so that the processor overlaps the slow divisions and roots
  /// of many followers.
  void moveMany(std::span<const Step> steps, const WritableView<Pose>& poses, double dt,
                std::vector<const Step*>& left) const {
    struct Move {
      Lanes away;  ///< From the goal to the start, and later to the end.
      Lanes goal;
      const Step* step;
      const FollowFrame* frame;
      double distance;
      double rounding;
    };
    constexpr std::size_t kBlock = 32;
    const View<FollowsOnTerrain> grounded = registry_.view<FollowsOnTerrain>();
    std::array<Move, kBlock> moves;
    for (; !steps.empty(); steps = steps.subspan(std::min(kBlock, steps.size()))) {
      Move* end = moves.data();
      for (const Step& step : steps.first(std::min(kBlock, steps.size()))) {
        const Slot slot = slotOf(step.entity);
        const FollowFrame* frame = spaces_.find(step.parent);
        const FollowFrame* home = spaces_.find(step.parentsOfTargets[0]);
        if (!frame || !home || grounded.has(slot) || spaces_.dependsOn(slot) ||
            !poses.has(slotOf(step.mover.target))) {
          left.push_back(&step);
          continue;
        }
        const Lanes start = frame->toWorld(poses[slot].position);
        const Lanes goal = home->toWorld(poses[slotOf(step.mover.target)].position);
        *end++ = {
            start - goal,
            goal,
            &step,
            frame,
            0,
            roundingNear(start.vec3()) + roundingNear(goal.vec3()) + frame->roundingOfOrigin()};
      }
      const std::span block(moves.data(), end);
      for (Move& move : block) {
        const Lanes squares = move.away * move.away;
        move.distance = std::sqrt(squares[0] + squares[1] + squares[2]);
      }
      for (Move& move : block) {
        move.away = move.away / move.distance *
                    wantedDistance(move.step->mover, move.distance, move.rounding, dt);
      }
      for (const Move& move : block) {
        const Vec3 moved = move.frame->fromWorld(move.goal + move.away).vec3();
        if (move.distance <= move.step->mover.minDistance) {
          continue;
        }
        if (std::isfinite(moved.x + moved.y + moved.z + move.distance)) {
          poses.edit(slotOf(move.step->entity), [&](Pose& pose) { pose.position = moved; });
        } else {
          left.push_back(move.step);
        }
      }
    }
  }

  void moveOne(const Step& step, const WritableView<Pose>& poses, double dt) {
    const Slot slot = slotOf(step.entity);
    const Slot target = slotOf(step.mover.target);
    const Slot home = step.parentsOfTargets[0];
    Vec3 goal = poses.has(target) ? poses[target].position : Vec3();
    goal = home == kNoParent ? goal : spaces_.get(home).space().toWorld(goal);
    const Space space = spaces_.get(step.parent).space();
    const bool isGrounded = registry_.has<FollowsOnTerrain>(step.entity);
    poses.edit(slot, [&](Pose& pose) {
      goal.y = isGrounded ? space.toWorld(pose.position).y : goal.y;
      pose.position = step.mover.step(pose.position, space, goal, dt);
      if (isGrounded) {
        pose.position = putOnTerrain(pose.position, space, terrains_, step.entity);
      }
    });
    spaces_.touch(slot);
  }

  Registry& registry_;
  const Scene* scene_;
  MovePlan<Follow> plan_;
  SpaceCache<FollowFrame> spaces_;
  TerrainMap terrains_;
};

FollowSystem::FollowSystem(const SystemContext& context) : context_(context) {}
FollowSystem::~FollowSystem() = default;

void FollowSystem::update(double dt) {
  if (!mover_) {
    mover_ = std::make_unique<Mover>(registry(), context_);
  }
  mover_->update(dt);
}

}  // namespace worldc::sim
