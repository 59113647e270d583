#include "worldc/runtime/behaviours/anchors.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/behaviours/anchor_geometry.h"
#include "worldc/runtime/behaviours/move_plan.h"

namespace worldc::sim {
namespace {

/// A quarter turn about X that takes +Z to +Y, and its reverse.
constexpr Quat kStandUp{-0.7071067811865476, 0, 0, 0.7071067811865476};
constexpr Quat kLieDown{0.7071067811865476, 0, 0, 0.7071067811865476};

/// The anchors of four entities.
template <std::size_t Points>
struct AnchorLanes {
  std::array<lanes::Vec, Points> points;
  Lanes rounding;

  void set(std::size_t lane, std::size_t which, Vec3 point) {
    points[which].x.set(lane, point.x);
    points[which].y.set(lane, point.y);
    points[which].z.set(lane, point.z);
  }
};

/// `stretchesX` is false for a rod.
Pose withLaneApplied(Pose pose, const lanes::Fitted& fitted, std::size_t lane, bool stretchesX) {
  const auto& [at, turn, turns, width, height] = fitted;
  pose.position = {at.x[lane], at.y[lane], at.z[lane]};
  if (turns[lane]) {
    pose.rotation = {turn.x[lane], turn.y[lane], turn.z[lane], turn.w[lane]};
  }
  pose.scale.x = stretchesX ? width[lane] : pose.scale.x;
  pose.scale.y = height[lane];
  return pose;
}

template <std::size_t Points>
Pose fittedAlone(const Pose& pose, const std::array<Vec3, Points>& points, double rounding) {
  AnchorLanes<Points> anchors{};
  for (std::size_t which = 0; which < Points; ++which) {
    anchors.set(0, which, points[which]);
  }
  return withLaneApplied(pose, lanes::fit(anchors.points, Lanes::all(rounding)), 0, Points == 3);
}

struct MeasuredPoint {
  Vec3 position;
  double rounding = 0;  ///< How far it may be from the true position.
};

/// A point of `home`, in `space`.
std::optional<MeasuredPoint> pointWithin(const Space& space, const Space& home, Vec3 point) {
  const Vec3 world = home.toWorld(point);
  const auto position = space.fromWorld(world);
  if (!position) {
    return std::nullopt;
  }
  // The way through world space rounds at the world's coordinates, which a small scale magnifies.
  const double blur = roundingNear(world) + roundingNear(home.origin) + roundingNear(space.origin);
  double rounding = roundingNear(*position);
  for (const Vec3 offset : {Vec3{blur, 0, 0}, Vec3{0, blur, 0}, Vec3{0, 0, blur}}) {
    rounding = std::max(rounding, length(space.offsetFromWorld(offset).value_or(Vec3{})));
  }
  return MeasuredPoint{*position, rounding};
}

/// Makes the box, rather than the unit cube about the origin, meet the anchors. `stretchesX` is
/// false for a rod.
Pose withBoxFitted(Pose pose, const Pose& before, const FitsBounds& box, bool stretchesX) {
  const Vec3 size = box.max - box.min;
  const auto stretched = [](double length, double extent, double kept) {
    return extent > 0 ? length / extent : kept;
  };
  const double height = pose.scale.y;
  if (stretchesX) {
    pose.scale.x = stretched(pose.scale.x, size.x, before.scale.x);
  }
  if (box.liesFlat()) {
    pose.rotation = normalized(pose.rotation * kStandUp);
    pose.scale.y = before.scale.y;
    pose.scale.z = height / size.z;
  } else {
    pose.scale.y = stretched(height, size.y, before.scale.y);
  }
  pose.position =
      pose.position - rotate(pose.rotation, (box.min * 0.5 + box.max * 0.5) * pose.scale);
  return pose;
}

}  // namespace

struct AnchorFrame {
  AnchorFrame(const Space& own, const Registry& /*registry*/, EntityId /*entity*/) : space(own) {}
  Space space;
};

Pose DualAnchor::fitted(Pose pose, const std::array<Vec3, 2>& points, double rounding) {
  return fittedAlone(pose, points, rounding);
}

Pose TripleAnchor::fitted(Pose pose, const std::array<Vec3, 3>& points, double rounding) {
  return fittedAlone(pose, points, rounding);
}

template <class Anchored>
class AnchorSystem<Anchored>::Mover {
 public:
  Mover(Registry& registry, const SystemContext& context)
      : registry_(registry), spaces_(registry, context.version) {}

  void update() {
    const auto levels = plan_.levels(registry_);
    if (levels.empty()) {
      return;
    }
    spaces_.refresh();
    const WritableView<Pose> poses = registry_.edit<Pose>(plan_.slots());
    for (const std::span<const Step> level : levels) {
      spaces_.refresh();
      runLevel(
          level, registry_.workers(),
          [&](std::span<const Step> steps, std::vector<const Step*>& left) {
            detail::callWithWidestVectors([&] { moveMany(steps, poses, left); });
          },
          [&](const Step& step) { moveOne(step, poses); });
    }
  }

 private:
  using Step = typename MovePlan<Anchored>::Step;
  static constexpr std::size_t kPoints = MovePlan<Anchored>::kTargets;
  static constexpr std::size_t kBlock = 64;

  using Block = std::array<AnchorLanes<kPoints>, kBlock / Lanes::kCount>;

  void moveMany(std::span<const Step> steps, const WritableView<Pose>& poses,
                std::vector<const Step*>& left) const {
    const View<FitsBounds> boxes = registry_.view<FitsBounds>();
    Block block{};
    std::array<lanes::Fitted, kBlock / Lanes::kCount> results;
    std::array<Slot, kBlock> slots;
    for (; !steps.empty(); steps = steps.subspan(std::min(kBlock, steps.size()))) {
      std::size_t count = 0;
      for (const Step& step : steps.first(std::min(kBlock, steps.size()))) {
        const Slot slot = slotOf(step.entity);
        if (spaces_.dependsOn(slot) || !gather(step, poses, block, count)) {
          left.push_back(&step);
        } else {
          slots[count++] = slot;
        }
      }
      for (std::size_t i = 0; i * Lanes::kCount < count; ++i) {
        results[i] = lanes::fit(block[i].points, block[i].rounding);
      }
      for (std::size_t i = 0; i < count; ++i) {
        const Pose pose = fitted(slots[i], poses[slots[i]], boxes, [&](const Pose& from) {
          return withLaneApplied(from, results[i / Lanes::kCount], i % Lanes::kCount, kPoints == 3);
        });
        if (isFinite(pose)) {
          poses.set(slots[i], pose);
        }
      }
    }
  }

  /// False unless all the anchors have poses, in spaces that are known.
  bool gather(const Step& step, const View<Pose>& poses, Block& block, std::size_t i) const {
    double rounding = 0;
    for (std::size_t which = 0; which < kPoints; ++which) {
      const Slot anchor = slotOf(step.mover.targets()[which]);
      if (!poses.has(anchor)) {
        return false;
      }
      const Vec3 own = poses[anchor].position;
      std::optional point = MeasuredPoint{own, roundingNear(own)};
      if (step.parentsOfTargets[which] != step.parent) {
        const AnchorFrame* frame = spaces_.find(step.parent);
        const AnchorFrame* home = spaces_.find(step.parentsOfTargets[which]);
        point = frame && home ? pointWithin(frame->space, home->space, own) : std::nullopt;
      }
      if (!point) {
        return false;
      }
      block[i / Lanes::kCount].set(i % Lanes::kCount, which, point->position);
      rounding = std::max(rounding, point->rounding);
    }
    block[i / Lanes::kCount].rounding.set(i % Lanes::kCount, rounding);
    return true;
  }

  void moveOne(const Step& step, const WritableView<Pose>& poses) {
    std::array<Vec3, kPoints> points;
    double rounding = 0;
    for (std::size_t which = 0; which < kPoints; ++which) {
      const Slot anchor = slotOf(step.mover.targets()[which]);
      const Vec3 own = poses.has(anchor) ? poses[anchor].position : Vec3();
      std::optional point = MeasuredPoint{own, roundingNear(own)};
      if (step.parentsOfTargets[which] != step.parent) {
        const Space space = spaces_.get(step.parent).space;
        point = pointWithin(space, spaces_.get(step.parentsOfTargets[which]).space, own);
      }
      if (!point) {
        return;
      }
      points[which] = point->position;
      rounding = std::max(rounding, point->rounding);
    }
    const Slot slot = slotOf(step.entity);
    const Pose pose =
        fitted(slot, poses[slot], registry_.view<FitsBounds>(),
               [&](const Pose& from) { return Anchored::fitted(from, points, rounding); });
    if (isFinite(pose)) {
      poses.set(slot, pose);
      spaces_.touch(slot);
    }
  }

  /// `fitCube` fits the unit cube about a pose's origin.
  template <class FitCube>
  static Pose fitted(Slot slot, const Pose& before, const View<FitsBounds>& boxes,
                     FitCube fitCube) {
    if (!boxes.has(slot)) {
      return fitCube(before);
    }
    const FitsBounds box = boxes[slot];
    // A rotation that has to stay as it was must not be stood up twice.
    Pose lying = before;
    lying.rotation = box.liesFlat() ? before.rotation * kLieDown : before.rotation;
    return withBoxFitted(fitCube(lying), before, box, kPoints == 3);
  }

  Registry& registry_;
  MovePlan<Anchored> plan_;
  SpaceCache<AnchorFrame> spaces_;
};

template <class Anchored>
AnchorSystem<Anchored>::AnchorSystem(const SystemContext& context) : context_(context) {}

template <class Anchored>
AnchorSystem<Anchored>::~AnchorSystem() = default;

template <class Anchored>
void AnchorSystem<Anchored>::update(double /*dt*/) {
  if (!mover_) {
    mover_ = std::make_unique<Mover>(this->registry(), context_);
  }
  mover_->update();
}

template class AnchorSystem<DualAnchor>;
template class AnchorSystem<TripleAnchor>;

}  // namespace worldc::sim
