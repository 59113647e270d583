#include "worldc/compiler/tools/export/shapes.h"

#include <cmath>
#include <numbers>

#include "worldc/format/model/drawing.h"

namespace worldc {
namespace {

constexpr double kHalfTurn = std::numbers::pi;
constexpr std::uint32_t kRoundSides = 24;

/// Radii and heights, anticlockwise. Its vertices are shared, so it is smooth along its length.
using Band = std::vector<Vec2>;

/// Every primitive is a profile turned about an axis, and then stretched to its bounds.
struct Lathe {
  std::vector<Band> bands;
  std::uint32_t sides = kRoundSides;
  double start = 0;  ///< Radians.
  double sweep = 2 * kHalfTurn;
  bool aboutZ = false;
};

Band arc(Vec2 centre, double radius, double from, double to) {
  const auto steps = static_cast<int>(std::lround((to - from) / kHalfTurn * 8));
  Band band;
  for (int step = 0; step <= steps; ++step) {
    const double angle = blend(from, to, static_cast<double>(step) / steps);
    band.push_back({centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)});
  }
  return band;
}

Lathe latheOf(Shape shape) {
  const std::vector<Band> drum{{{0, 0}, {1, 0}}, {{1, 0}, {1, 1}}, {{1, 1}, {0, 1}}};
  const std::vector<Band> spike{{{0, 0}, {1, 0}}, {{1, 0}, {0, 1}}};
  switch (shape) {
    case Shape::Cube: return {drum, 4, kHalfTurn / 4};
    case Shape::Sphere: return {{arc({}, 1, -kHalfTurn / 2, kHalfTurn / 2)}};
    case Shape::Capsule: {
      const Band bottom = arc({}, 1, -kHalfTurn / 2, 0);
      return {{bottom, {{1, 0}, {1, 2}}, arc({0, 2}, 1, 0, kHalfTurn / 2)}};
    }
    case Shape::Cylinder: return {drum};
    case Shape::Plane: return {{drum.back()}, 4, kHalfTurn / 4};
    case Shape::Torus: return {{arc({3, 0}, 1, -kHalfTurn, kHalfTurn)}};
    case Shape::Cone: return {spike};
    case Shape::RectangularPyramid: return {spike, 4, kHalfTurn / 4};
    case Shape::Tetrahedron: return {spike, 3, kHalfTurn / 2};
    case Shape::Prism: return {.bands = drum, .sides = 3, .start = kHalfTurn / 2, .aboutZ = true};
    case Shape::Arch: break;
  }
  return {.bands = {{{3, 0}, {4, 0}}, {{4, 0}, {4, 1}}, {{4, 1}, {3, 1}}, {{3, 1}, {3, 0}}},
          .sides = kRoundSides / 2,
          .sweep = kHalfTurn,
          .aboutZ = true};
}

void addBand(const Lathe& lathe, const Band& band, Surface& surface) {
  const std::uint32_t around = lathe.sweep == kHalfTurn ? lathe.sides + 1 : lathe.sides;
  const auto first = static_cast<std::uint32_t>(surface.positions.size());
  for (const auto [radius, height] : band) {
    for (std::uint32_t side = 0; side < around; ++side) {
      const double angle = lathe.start + lathe.sweep * side / lathe.sides;
      const Vec2 out{radius * std::cos(angle), radius * std::sin(angle)};
      surface.positions.push_back(
          narrowed(lathe.aboutZ ? Vec3{out.x, out.y, height} : Vec3{out.x, height, -out.y}));
    }
  }
  constexpr double kOnAxis = 1e-9;
  for (std::uint32_t ring = 0; ring + 1 < band.size(); ++ring) {
    for (std::uint32_t side = 0; side < lathe.sides; ++side) {
      const std::uint32_t here = first + ring * around + side;
      const std::uint32_t next = first + ring * around + (side + 1) % around;
      if (band[ring].x > kOnAxis) {
        surface.indices.insert(surface.indices.end(), {here, next, next + around});
      }
      if (band[ring + 1].x > kOnAxis) {
        surface.indices.insert(surface.indices.end(), {here, next + around, here + around});
      }
    }
  }
}

void stretchTo(const Bounds& wanted, Surface& surface) {
  std::optional<Bounds> actual;
  for (const Float3 position : surface.positions) {
    include(actual, widened(position));
  }
  const Vec3 from = actual->max - actual->min;
  const Vec3 to = wanted.max - wanted.min;
  const Vec3 scale{to.x / from.x, to.y > 0 ? to.y / from.y : 0, to.z / from.z};
  for (Float3& position : surface.positions) {
    position = narrowed(wanted.min + (widened(position) - actual->min) * scale);
  }
}

Surface makeShape(Shape shape) {
  const Lathe lathe = latheOf(shape);
  Surface surface;
  for (const Band& band : lathe.bands) {
    addBand(lathe, band, surface);
  }
  const auto [min, max] = boundsOfShape(shape);
  stretchTo({{-max.x, min.y, min.z}, {-min.x, max.y, max.z}}, surface);
  if (lathe.sides > 4) {
    smoothNormals(surface);
  }
  return surface;
}

}  // namespace

const Surface& surfaceOfShape(Shape shape) {
  static const auto surfaces = [] {
    std::array<Surface, wordsOf(Shape{}).size()> made;
    for (std::size_t number = 0; number < made.size(); ++number) {
      made[number] = makeShape(static_cast<Shape>(number));
    }
    return made;
  }();
  return surfaces[static_cast<std::size_t>(shape)];
}

void smoothNormals(Surface& surface) {
  std::vector<Vec3> sums(surface.positions.size());
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    const auto corners = std::span(surface.indices).subspan(i, 3);
    const auto at = [&](std::size_t corner) { return widened(surface.positions[corners[corner]]); };
    const Vec3 normal = cross(at(1) - at(0), at(2) - at(0));
    for (const std::uint32_t corner : corners) {
      sums[corner] = sums[corner] + normal;
    }
  }
  surface.normals.clear();
  for (const Vec3 sum : sums) {
    surface.normals.push_back(
        narrowed(std::isnormal(length(sum)) ? sum / length(sum) : Vec3{0, 1, 0}));
  }
}

}  // namespace worldc
