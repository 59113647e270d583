#include "worldc/runtime/behaviours/anchors.h"

#include <algorithm>
#include <cmath>

#include "worldc/runtime/behaviours/move_plan.h"

namespace worldc::sim {
namespace {

// The fitting has only selections and no branches, so that a loop over it vectorises.

/// Below this sine, the angle between two edges is rounding and they lie in a line.
constexpr double kLeastSine = 1e-9;
/// A quarter turn about X that takes +Z to +Y, and its reverse.
constexpr Quat kStandUp{-0.7071067811865476, 0, 0, 0.7071067811865476};
constexpr Quat kLieDown{0.7071067811865476, 0, 0, 0.7071067811865476};

Quat choose(bool first, Quat a, Quat b) {
  return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z, first ? a.w : b.w};
}

/// Of a number that is not negative.
bool isNormal(double size) {
  return (size >= std::numeric_limits<double>::min()) &
         (size <= std::numeric_limits<double>::max());
}

Vec3 midway(Vec3 a, Vec3 b) { return a * 0.5 + b * 0.5; }

/// The same bits as `normalized`.
Quat unitTurn(Quat turn) {
  const auto divided = [](Quat q, double k) { return Quat{q.x / k, q.y / k, q.z / k, q.w / k}; };
  const double largest = std::max(
      std::max(std::max(std::abs(turn.x), std::abs(turn.y)), std::abs(turn.z)), std::abs(turn.w));
  const Quat small = divided(turn, largest);
  return choose(std::abs(length(turn) - 1) <= 4 * std::numeric_limits<double>::epsilon(), turn,
                choose(largest == 0, {}, divided(small, length(small))));
}

/// The same bits as `turnToAxes`.
Quat turnOfAxes(Vec3 x, Vec3 y, Vec3 z) {
  const Quat byW{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  const Quat byX{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y};
  const Quat byY{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  const Quat byZ{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
  return unitTurn(choose(x.x + y.y + z.z > 0, byW,
                         choose((x.x >= y.y) & (x.x >= z.z), byX, choose(y.y >= z.z, byY, byZ))));
}

/// The shortest turn from +Y to a direction of length 1.
Quat turnUpTo(Vec3 direction) {
  const auto [x, y, z] = direction;
  // `1 + y`, in a form whose terms do not cancel.
  const double downwards = (x * x + z * z) / (1 - y);
  const bool isUpwards = y >= 0;
  return choose(!isUpwards & (x == 0) & (z == 0), {1, 0, 0, 0},
                unitTurn({z, 0, -x, isUpwards ? 1 + y : downwards}));
}

double lengthBeyond(double rounding, Vec3 edge) {
  const double measured = length(edge);
  return measured <= rounding ? 0 : measured;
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
  const auto [low, high] = points;
  const Vec3 rod = high - low;
  pose.position = midway(low, high);
  pose.scale.y = lengthBeyond(rounding, rod);
  const bool upright = lengthBeyond(rounding, {rod.x, 0, rod.z}) == 0;
  const Vec3 direction = Vec3{upright ? 0 : rod.x, rod.y, upright ? 0 : rod.z} / pose.scale.y;
  pose.rotation = choose(isNormal(pose.scale.y), turnUpTo(direction), pose.rotation);
  return pose;
}

Pose TripleAnchor::fitted(Pose pose, const std::array<Vec3, 3>& points, double rounding) {
  const auto [left, corner, low] = points;
  pose.position = midway(left, low);
  pose.scale.x = lengthBeyond(rounding, corner - left);
  pose.scale.y = lengthBeyond(rounding, corner - low);
  const Vec3 y = (corner - low) / pose.scale.y;
  const Vec3 normal = cross((corner - left) / pose.scale.x, y);
  const double leastSine = std::max(kLeastSine, rounding / std::min(pose.scale.x, pose.scale.y));
  const double sine = length(normal);
  const Vec3 z = normal / sine;
  pose.rotation = choose(isNormal(pose.scale.x) & isNormal(pose.scale.y) & (sine > leastSine),
                         turnOfAxes(cross(y, z), y, z), pose.rotation);
  return pose;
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

  /// An array for each coordinate of a block of steps, so that fitting them vectorises.
  struct Block {
    using Column = std::array<double, kBlock>;

    std::array<std::array<Column, 3>, kPoints> points;
    Column rounding;
    std::array<Column, 10> poses;

    void setPose(std::size_t i, const Pose& pose) {
      auto* column = poses.data();
      auto store = [&](const double& leaf, const double&) { (*column++)[i] = leaf; };
      detail::forEachLeafPair(pose, pose, store);
    }
    Pose pose(std::size_t i) const {
      Pose pose;
      const auto* column = poses.data();
      auto load = [&](double& leaf, double&) { leaf = (*column++)[i]; };
      detail::forEachLeafPair(pose, pose, load);
      return pose;
    }
    Vec3 point(std::size_t i, std::size_t which) const {
      return {points[which][0][i], points[which][1][i], points[which][2][i]};
    }
  };

  void moveMany(std::span<const Step> steps, const WritableView<Pose>& poses,
                std::vector<const Step*>& left) const {
    const View<FitsBounds> boxes = registry_.view<FitsBounds>();
    Block block;
    std::array<Slot, kBlock> slots;
    for (; !steps.empty(); steps = steps.subspan(std::min(kBlock, steps.size()))) {
      std::size_t count = 0;
      for (const Step& step : steps.first(std::min(kBlock, steps.size()))) {
        const Slot slot = slotOf(step.entity);
        if (boxes.has(slot) || spaces_.dependsOn(slot) || !gather(step, poses, block, count)) {
          left.push_back(&step);
        } else {
          block.setPose(count, poses[slot]);
          slots[count++] = slot;
        }
      }
      for (std::size_t i = 0; i < count; ++i) {
        const auto points = [&]<std::size_t... Which>(std::index_sequence<Which...>) {
          return std::array{block.point(i, Which)...};
        }(std::make_index_sequence<kPoints>());
        block.setPose(i, Anchored::fitted(block.pose(i), points, block.rounding[i]));
      }
      for (std::size_t i = 0; i < count; ++i) {
        if (const Pose fitted = block.pose(i); isFinite(fitted)) {
          poses.set(slots[i], fitted);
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
      block.points[which][0][i] = point->position.x;
      block.points[which][1][i] = point->position.y;
      block.points[which][2][i] = point->position.z;
      rounding = std::max(rounding, point->rounding);
    }
    block.rounding[i] = rounding;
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
    if (const Pose pose = fitted(step.entity, poses[slot], points, rounding); isFinite(pose)) {
      poses.set(slot, pose);
      spaces_.touch(slot);
    }
  }

  Pose fitted(EntityId entity, const Pose& before, const std::array<Vec3, kPoints>& points,
              double rounding) const {
    const std::optional<FitsBounds> box = registry_.find<FitsBounds>(entity);
    if (!box) {
      return Anchored::fitted(before, points, rounding);
    }
    // A rotation that has to stay as it was must not be stood up twice.
    Pose lying = before;
    lying.rotation = box->liesFlat() ? before.rotation * kLieDown : before.rotation;
    return withBoxFitted(Anchored::fitted(lying, points, rounding), before, *box, kPoints == 3);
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
