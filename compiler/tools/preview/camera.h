#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "worldc/compiler/tools/preview/drawables.h"
#include "worldc/compiler/tools/preview/raster.h"

namespace worldc {

/// A camera of the scene, where it stands.
struct PlacedCamera {
  Matrix matrix;
  RenderCamera lens;
};

/// All in the scene's space.
struct Viewpoint {
  double azimuthDegrees = 0;     ///< 0 looks along -Z; more goes round to the viewer's right.
  double elevationDegrees = 90;  ///< 90 looks straight down.
  double zoom = 1;
  GridSize size;
  /// From top to bottom. Without it rays are parallel, unless the camera has a place.
  std::optional<double> fieldOfViewDegrees;
  std::optional<Vec3> eye;               ///< Takes the place of the two angles.
  std::optional<Vec3> target;            ///< What the eye looks at, if not at what is framed.
  std::optional<PlacedCamera> authored;  ///< Takes the place of the angles and the eye.
};

inline constexpr double kUsualFieldOfViewDegrees = 45;

/// What a camera is to have in view.
struct Framed {
  std::vector<Drawable> drawables;
  std::vector<Vec3> points;

  template <class Visit>
  void forEachPoint(Visit visit) const {
    const auto visitFinite = [&](Vec3 point) {
      if (std::isfinite(dot(point, point))) {
        visit(point);
      }
    };
    for (const Drawable& drawable : drawables) {
      for (const Float3 position : drawable.surface->positions) {
        visitFinite(transformPoint(drawable.matrix, widened(position)));
      }
    }
    std::ranges::for_each(points, visitFinite);
  }

  std::optional<Bounds> bounds() const;
  /// The corners of a box that is larger by `margin` on every side.
  static Framed around(const Bounds& box, double margin);
};

/// All but the floors and sky domes that dwarf the rest, so that it is more than a speck.
Framed foregroundOf(std::span<const Drawable> drawables);

/// In its own space and in cells, X is to the right, Y down, and Z away from the eye.
class Camera {
 public:
  Camera(const Viewpoint& from, const Framed& framed);

  Vec3 toOwnSpace(Vec3 point) const {
    const Vec3 offset = point - eye_;
    return {dot(offset, right_), dot(offset, down_), dot(offset, ahead_)};
  }
  /// From its own space, where Z must not be below `nearest`.
  Vec3 toCells(Vec3 own) const {
    return hasPerspective_ ? Vec3{own.x / own.z * scale_, own.y / own.z * scale_, own.z} + shift_
                           : own * scale_ + shift_;
  }

  bool hasPerspective() const { return hasPerspective_; }
  double nearest() const { return nearest_; }
  GridSize size() const { return size_; }
  /// Without perspective only.
  double cellsPerMetre() const { return scale_; }
  Vec3 towardsEye(Vec3 point) const { return hasPerspective_ ? eye_ - point : ahead_ * -1; }
  double azimuthDegrees() const;

 private:
  void turnTo(double azimuthDegrees, double elevationDegrees);
  void takeLens(double verticalRadians, double nearest);
  void takeAuthored(const PlacedCamera& authored);
  void fitParallel(const Framed& framed);
  void stepBackFrom(const Framed& framed);
  Bounds ownBoundsOf(const Framed& framed) const;

  GridSize size_;
  Vec3 eye_;
  Vec3 right_;
  Vec3 down_;
  Vec3 ahead_;
  bool hasPerspective_ = false;
  double nearest_ = -std::numeric_limits<double>::infinity();
  double scale_ = 1;
  Vec3 shift_;
};

}  // namespace worldc
