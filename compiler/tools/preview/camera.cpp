#include "worldc/compiler/tools/preview/camera.h"

#include <map>
#include <numbers>

namespace worldc {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
/// The share of the picture that what is framed takes.
constexpr double kFilled = 0.94;
constexpr double kNearestMetres = 0.001;

Vec3 directionTo(double azimuthDegrees, double elevationDegrees) {
  const double azimuth = azimuthDegrees * kRadiansPerDegree;
  const double elevation = elevationDegrees * kRadiansPerDegree;
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
          std::cos(azimuth) * std::cos(elevation)};
}

Vec3 middleOf(const Bounds& box) { return (box.min + box.max) / 2; }

Vec3 middleOf(GridSize size) {
  return {static_cast<double>(size.width) / 2, static_cast<double>(size.height) / 2, 0};
}

}  // namespace

std::optional<Bounds> Framed::bounds() const {
  std::optional<Bounds> box;
  forEachPoint([&](Vec3 point) { include(box, point); });
  return box;
}

Framed Framed::around(const Bounds& box, double margin) {
  Framed framed;
  for (const double x : {box.min.x - margin, box.max.x + margin}) {
    for (const double y : {box.min.y - margin, box.max.y + margin}) {
      for (const double z : {box.min.z - margin, box.max.z + margin}) {
        framed.points.push_back({x, y, z});
      }
    }
  }
  return framed;
}

/// Terrain, which is known by its coloured vertices, is always worth seeing.
Framed foregroundOf(std::span<const Drawable> drawables) {
  constexpr std::size_t kMostBackdrops = 3;
  constexpr double kDwarfs = 5;
  const auto sizeOf = [](const std::optional<Bounds>& box) {
    return box ? length(box->max - box->min) : 0;
  };
  std::multimap<double, std::pair<const Drawable*, Bounds>> bySize;
  for (const Drawable& drawable : drawables) {
    if (const auto box = Framed{{drawable}}.bounds(); box && std::isfinite(sizeOf(box))) {
      bySize.emplace(sizeOf(box), std::pair(&drawable, *box));
    }
  }
  Framed foreground;
  std::optional<Bounds> around;
  for (const auto& [size, placed] : bySize) {
    const auto& [drawable, box] = placed;
    const bool amongLargest =
        foreground.drawables.size() >=
        std::max(kMostBackdrops + kMostBackdrops, bySize.size()) - kMostBackdrops;
    if (!amongLargest || size <= kDwarfs * sizeOf(around) || !drawable->surface->colors.empty()) {
      foreground.drawables.push_back(*drawable);
      include(around, box, Matrix());
    }
  }
  return foreground;
}

Camera::Camera(const Viewpoint& from, const Framed& framed) : size_(from.size) {
  const double fieldOfView =
      from.fieldOfViewDegrees.value_or(kUsualFieldOfViewDegrees) * kRadiansPerDegree;
  turnTo(from.azimuthDegrees, from.elevationDegrees);
  if (from.authored) {
    takeAuthored(*from.authored);
    if (from.fieldOfViewDegrees) {
      takeLens(fieldOfView, nearest_);
    }
  } else if (from.eye) {
    eye_ = *from.eye;
    const Vec3 back =
        eye_ - (from.target ? *from.target : middleOf(framed.bounds().value_or(Bounds())));
    // Straight up or down, the given azimuth says which way is forward.
    const double level = std::hypot(back.x, back.z);
    turnTo(level > 0 ? std::atan2(back.x, back.z) / kRadiansPerDegree : from.azimuthDegrees,
           std::atan2(back.y, level) / kRadiansPerDegree);
    takeLens(fieldOfView, kNearestMetres);
  } else if (from.fieldOfViewDegrees) {
    takeLens(fieldOfView, 0);
    stepBackFrom(framed);
  } else {
    fitParallel(framed);
  }
  scale_ *= from.zoom;
  shift_ = middleOf(size_);
}

double Camera::azimuthDegrees() const {
  return std::atan2(-right_.z, right_.x) / kRadiansPerDegree;
}

void Camera::turnTo(double azimuthDegrees, double elevationDegrees) {
  ahead_ = directionTo(azimuthDegrees, elevationDegrees) * -1;
  right_ = directionTo(azimuthDegrees + 90, 0);
  down_ = cross(ahead_, right_);
}

void Camera::takeLens(double verticalRadians, double nearest) {
  hasPerspective_ = true;
  scale_ = middleOf(size_).y / std::tan(verticalRadians / 2);
  nearest_ = nearest;
}

void Camera::takeAuthored(const PlacedCamera& authored) {
  const Pose pose = poseOf(authored.matrix);
  eye_ = pose.position;
  right_ = rotate(pose.rotation, {1, 0, 0});
  down_ = rotate(pose.rotation, {0, -1, 0});
  ahead_ = rotate(pose.rotation, {0, 0, -1});
  takeLens(authored.lens.verticalRadians, authored.lens.nearest);
  if (authored.lens.halfSize) {
    hasPerspective_ = false;
    scale_ = middleOf(size_).y / authored.lens.halfSize->y;
  }
}

Bounds Camera::ownBoundsOf(const Framed& framed) const {
  std::optional<Bounds> bounds;
  framed.forEachPoint([&](Vec3 point) { include(bounds, toOwnSpace(point)); });
  return bounds.value_or(Bounds());
}

void Camera::fitParallel(const Framed& framed) {
  const Bounds box = ownBoundsOf(framed);
  const Vec3 middle = middleOf(box);
  const Vec3 half = box.max - middle;
  const double metresPerCell = std::max(half.x / middleOf(size_).x, half.y / middleOf(size_).y);
  scale_ = metresPerCell > 0 ? kFilled / metresPerCell : 1;
  eye_ = right_ * middle.x + down_ * middle.y + ahead_ * middle.z;
}

void Camera::stepBackFrom(const Framed& framed) {
  const Vec3 middle = middleOf(ownBoundsOf(framed));
  eye_ = right_ * middle.x + down_ * middle.y + ahead_ * middle.z;
  const Vec3 slope = middleOf(size_) * (kFilled / scale_);
  double distance = kNearestMetres;
  framed.forEachPoint([&](Vec3 point) {
    const Vec3 own = toOwnSpace(point);
    distance =
        std::max(distance, std::max(std::abs(own.x) / slope.x, std::abs(own.y) / slope.y) - own.z);
  });
  eye_ = eye_ - ahead_ * distance;
  nearest_ = distance * kNearestMetres;
}

}  // namespace worldc
