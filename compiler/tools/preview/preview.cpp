#include "worldc/compiler/tools/preview/preview.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

#include "worldc/compiler/tools/export/world_scene.h"
#include "worldc/compiler/tools/preview/drawables.h"

namespace worldc {
namespace {

/// Along each side of a pixel.
constexpr std::size_t kSamples = 2;
constexpr GridSize kShadowSize{3072, 3072};
constexpr Color kBackdrop{0xe9eef3ff};
constexpr std::array kTrailColors{Color{0xe6194bff}, Color{0x1565e0ff}, Color{0xf58220ff},
                                  Color{0x911eb4ff}, Color{0x00a3a3ff}, Color{0xf032c6ff}};
constexpr float kFarthest = std::numeric_limits<float>::infinity();

Vec3 unit(Vec3 v) { return length(v) > 0 ? v / length(v) : v; }

Vec3 directionTo(double azimuthDegrees, double elevationDegrees) {
  const double azimuth = azimuthDegrees * std::numbers::pi / 180;
  const double elevation = elevationDegrees * std::numbers::pi / 180;
  return {std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
          std::cos(azimuth) * std::cos(elevation)};
}

/// Leaves out floors and sky domes that dwarf all else, so that the rest is more than a speck.
/// Terrain, which is known by its coloured vertices, is always worth seeing.
std::vector<Drawable> foregroundOf(std::span<const Drawable> drawables) {
  constexpr std::size_t kMostBackdrops = 3;
  constexpr double kDwarfs = 5;
  const auto sizeOf = [](const std::optional<Bounds>& box) {
    return box ? length(box->max - box->min) : 0;
  };
  std::multimap<double, std::pair<const Drawable*, Bounds>> bySize;
  for (const Drawable& drawable : drawables) {
    std::optional<Bounds> box;
    for (const Float3 position : drawable.surface->positions) {
      include(box, transformPoint(drawable.matrix, widened(position)));
    }
    if (box && std::isfinite(sizeOf(box))) {
      bySize.emplace(sizeOf(box), std::pair(&drawable, *box));
    }
  }
  std::vector<Drawable> foreground;
  std::optional<Bounds> around;
  for (const auto& [size, placed] : bySize) {
    const auto& [drawable, box] = placed;
    const bool amongLargest =
        foreground.size() >=
        std::max(kMostBackdrops + kMostBackdrops, bySize.size()) - kMostBackdrops;
    if (!amongLargest || size <= kDwarfs * sizeOf(around) || !drawable->surface->colors.empty()) {
      foreground.push_back(*drawable);
      include(around, box, Matrix());
    }
  }
  return foreground;
}

/// Takes the scene to cells: X to the right, Y down, and Z away from the eye.
class Projection {
 public:
  Projection(const Viewpoint& from, std::span<const Drawable> drawables,
             std::span<const Trail> trails)
      : toEye_(directionTo(from.azimuthDegrees, from.elevationDegrees)),
        right_(directionTo(from.azimuthDegrees + 90, 0)),
        down_(cross(right_, toEye_)) {
    const auto [min, max] = boundsOf(drawables, trails);
    constexpr double kFilled = 0.94;
    const Vec3 size{static_cast<double>(from.size.width), static_cast<double>(from.size.height), 0};
    const double metresPerCell = std::max((max.x - min.x) / size.x, (max.y - min.y) / size.y);
    scale_ = metresPerCell > 0 ? kFilled * from.zoom / metresPerCell : 1;
    shift_ = size / 2 - (min + max) / 2 * scale_;
  }

  Vec3 operator()(Vec3 point) const {
    return Vec3{dot(point, right_), dot(point, down_), -dot(point, toEye_)} * scale_ + shift_;
  }

  Vec3 toEye() const { return toEye_; }
  double cellsPerMetre() const { return scale_; }

 private:
  Bounds boundsOf(std::span<const Drawable> drawables, std::span<const Trail> trails) const {
    std::optional<Bounds> bounds;
    const auto add = [&](Vec3 point) {
      if (std::isfinite(dot(point, point))) {
        include(bounds, (*this)(point));
      }
    };
    for (const Drawable& drawable : drawables) {
      for (const Float3 position : drawable.surface->positions) {
        add(transformPoint(drawable.matrix, widened(position)));
      }
    }
    for (const Trail& trail : trails) {
      std::ranges::for_each(trail.points, add);
    }
    return bounds.value_or(Bounds());
  }

  Vec3 toEye_;
  Vec3 right_;
  Vec3 down_;
  double scale_ = 1;
  Vec3 shift_;
};

/// A point within a triangle, a line or a point of a drawable.
struct Fragment {
  const Drawable& drawable;
  std::array<std::uint32_t, 3> corners;
  Vec3 weights;

  template <class ValueOf>
  Vec3 mix(ValueOf valueOf) const {
    return valueOf(corners[0]) * weights.x + valueOf(corners[1]) * weights.y +
           valueOf(corners[2]) * weights.z;
  }
  Vec3 mix(const std::vector<Float3>& values) const {
    return mix([&](std::uint32_t corner) { return widened(values[corner]); });
  }
};

/// Calls `visit(cell, depth, fragment)` wherever the drawable covers the grid.
template <class Visit>
void rasterize(const Drawable& drawable, const Projection& project, GridSize size, Visit visit) {
  const Surface& surface = *drawable.surface;
  std::vector<Vec3> points;
  points.reserve(surface.positions.size());
  for (const Float3 position : surface.positions) {
    points.push_back(project(transformPoint(drawable.matrix, widened(position))));
  }
  const auto count = static_cast<std::size_t>(surface.topology);
  for (std::size_t i = 0; i < surface.indices.size(); i += count) {
    const std::array corners{surface.indices[i], surface.indices[i + count / 2],
                             surface.indices[i + count - 1]};
    const std::array at{points[corners[0]], points[corners[1]], points[corners[2]]};
    const auto visitCell = [&](std::size_t cell, Vec3 weights) {
      const double depth = withinFloat(dot(weights, {at[0].z, at[1].z, at[2].z}));
      visit(cell, static_cast<float>(depth), Fragment{drawable, corners, weights});
    };
    if (surface.topology == Topology::Triangles) {
      coverTriangle(at, size, visitCell);
    } else {
      coverLine(at[0], at[2], kSamples * 1.5, size, [&](std::size_t cell, double along) {
        visitCell(cell, {1 - along, 0, along});
      });
    }
  }
}

std::size_t texelAlong(double coordinate, SamplerWrap wrap, std::size_t texels) {
  const double within = wrap == SamplerWrap::Repeat   ? coordinate - std::floor(coordinate)
                        : wrap == SamplerWrap::Mirror ? std::abs(std::remainder(coordinate, 2))
                                                      : coordinate;
  return within > 0
             ? std::min(
                   static_cast<std::size_t>(std::min(within, 1.0) * static_cast<double>(texels)),
                   texels - 1)
             : 0;
}

Pixel texelAt(const Fragment& fragment) {
  const Drawable& drawable = fragment.drawable;
  if (!drawable.texture || drawable.surface->texcoords.empty()) {
    return pixelOf(Color::White);
  }
  const Vec3 at = fragment.mix([&](std::uint32_t corner) {
    return Vec3{drawable.surface->texcoords[corner][0], drawable.surface->texcoords[corner][1], 0};
  });
  return drawable.texture->at(texelAlong(at.x, drawable.material->wrapS, drawable.texture->width),
                              texelAlong(at.y, drawable.material->wrapT, drawable.texture->height));
}

/// Leaves and fences are mostly cut out of their textures.
bool isCutOut(Pixel texel) { return texel[3] < 128; }

class Sun {
 public:
  /// It stands behind the viewer's left shoulder.
  Sun(const Viewpoint& eye, std::span<const Drawable> drawables,
      std::span<const Drawable> foreground)
      : project_({eye.azimuthDegrees - 55, 50, 1, kShadowSize}, foreground, {}),
        depths_(kShadowSize.width * kShadowSize.height, kFarthest) {
    for (const Drawable& drawable : drawables) {
      if (drawable.material->opacity >= 1 && drawable.surface->topology == Topology::Triangles) {
        rasterize(drawable, project_, kShadowSize,
                  [&](std::size_t cell, float depth, const Fragment& fragment) {
                    depths_[cell] = isCutOut(texelAt(fragment)) ? depths_[cell]
                                                                : std::min(depths_[cell], depth);
                  });
      }
    }
  }

  /// From 0 to 1.
  double strengthAt(Vec3 point, Vec3 normal) const {
    // Looking from a little above the surface keeps it from shading itself.
    constexpr double kCellsAbove = 3;
    const Vec3 seen = project_(point + normal * (kCellsAbove / project_.cellsPerMetre()));
    const auto [left, right] = cellsBetween(seen.x - 1.5, seen.x + 1.5, kShadowSize.width);
    const auto [top, bottom] = cellsBetween(seen.y - 1.5, seen.y + 1.5, kShadowSize.height);
    double shaded = 0;
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = left; x < right; ++x) {
        shaded += depths_[y * kShadowSize.width + x] < seen.z - 1 ? 1.0 / 9 : 0;
      }
    }
    return std::max(dot(normal, project_.toEye()), 0.0) * (1 - shaded);
  }

 private:
  Projection project_;
  std::vector<float> depths_;
};

/// Of length 1, on the side that the eye sees.
Vec3 normalAt(const Fragment& fragment, Vec3 toEye) {
  const Surface& surface = *fragment.drawable.surface;
  const auto corner = [&](std::size_t i) {
    return widened(surface.positions[fragment.corners[i]]);
  };
  const auto toScene = [&, &matrix = fragment.drawable.matrix](Vec3 normal) {
    const Vec3 x = columnOf(matrix, 0);
    const Vec3 y = columnOf(matrix, 1);
    const Vec3 z = columnOf(matrix, 2);
    return unit(cross(y, z) * normal.x + cross(z, x) * normal.y + cross(x, y) * normal.z);
  };
  const auto facing = [](Vec3 normal, Vec3 side) {
    return dot(normal, side) < 0 ? normal * -1 : normal;
  };
  const Vec3 flat = facing(toScene(cross(corner(1) - corner(0), corner(2) - corner(0))), toEye);
  return surface.normals.empty() ? flat : facing(toScene(fragment.mix(surface.normals)), flat);
}

Vec3 shade(const Fragment& fragment, Pixel texel, const Sun& sun, Vec3 toEye) {
  const Surface& surface = *fragment.drawable.surface;
  const RenderMaterial& material = *fragment.drawable.material;
  const Vec3 color = material.color * lightOf(texel) *
                     (surface.colors.empty() ? Vec3{1, 1, 1} : fragment.mix(surface.colors));
  if (!material.lit || surface.topology != Topology::Triangles) {
    return color + material.glow;
  }
  constexpr Vec3 kGroundLight{0.2, 0.19, 0.17};
  constexpr Vec3 kSkyLight{0.33, 0.36, 0.42};
  constexpr Vec3 kSunlight{0.85, 0.81, 0.73};
  const Vec3 normal = normalAt(fragment, toEye);
  const double strength = sun.strengthAt(
      transformPoint(fragment.drawable.matrix, fragment.mix(surface.positions)), normal);
  return color * (blend(kGroundLight, kSkyLight, (normal.y + 1) / 2) + kSunlight * strength) +
         material.glow;
}

void drawAll(std::span<const Drawable> drawables, const Projection& project, const Sun& sun,
             Picture& canvas) {
  std::vector<float> depths(canvas.pixels.size(), kFarthest);
  for (const Drawable& drawable : drawables) {
    const double opacity = drawable.material->opacity;
    rasterize(drawable, project, {canvas.width, canvas.height},
              [&](std::size_t cell, float depth, const Fragment& fragment) {
                if (const Pixel texel = depth < depths[cell] ? texelAt(fragment) : Pixel{};
                    !isCutOut(texel)) {
                  Pixel& pixel = canvas.pixels[cell];
                  pixel = pixelOfLight(
                      blend(lightOf(pixel), shade(fragment, texel, sun, project.toEye()), opacity));
                  depths[cell] = depth;
                }
              });
  }
}

void drawTrails(std::span<const Trail> trails, const Projection& project, Picture& canvas) {
  const auto stroke = [&](Vec3 from, Vec3 to, double pixels, Color color) {
    coverLine(project(from), project(to), pixels * kSamples, {canvas.width, canvas.height},
              [&](std::size_t cell, double /*along*/) { canvas.pixels[cell] = pixelOf(color); });
  };
  std::map<EntityIndex, Color> colors;
  for (const bool copies : {true, false}) {
    for (const auto& [points, origin, isCopy] : trails) {
      if (isCopy == copies) {
        const Color color =
            colors.try_emplace(origin, kTrailColors[colors.size() % kTrailColors.size()])
                .first->second;
        const double pixels = isCopy ? 0.5 : 2;
        for (std::size_t i = 1; i < points.size(); ++i) {
          stroke(points[i - 1], points[i], pixels, color);
        }
        stroke(points.front(), points.front(), 3 * pixels, color);
      }
    }
  }
}

Picture shrunk(const Picture& canvas) {
  Picture picture(canvas.width / kSamples, canvas.height / kSamples);
  for (std::size_t y = 0; y < picture.height; ++y) {
    for (std::size_t x = 0; x < picture.width; ++x) {
      Vec3 sum;
      for (std::size_t sample = 0; sample < kSamples * kSamples; ++sample) {
        sum = sum + lightOf(canvas.at(x * kSamples + sample % kSamples,
                                      y * kSamples + sample / kSamples));
      }
      picture.at(x, y) = pixelOfLight(sum / (kSamples * kSamples));
    }
  }
  return picture;
}

}  // namespace

std::vector<Trail> trailsOf(const Recording& recording, Handedness handedness) {
  std::vector<Trail> trails;
  for (const Track& track : recording) {
    const auto moved = [&](const PoseSample& sample) {
      return sample.pose.position != track.sightings.front().pose.position;
    };
    if (std::ranges::any_of(track.sightings, moved)) {
      trails.push_back({.origin = track.origin, .isCopy = !track.copySuffix.empty()});
      std::ranges::transform(
          track.sightings, std::back_inserter(trails.back().points),
          [&](const PoseSample& at) { return toSceneSpace(at.worldPosition, handedness); });
    }
  }
  return trails;
}

Preview drawPreview(const RenderScene& scene, std::span<const Trail> trails,
                    const Viewpoint& viewpoint) {
  const DrawList drawables(scene);
  Viewpoint sampled = viewpoint;
  sampled.size = {viewpoint.size.width * kSamples, viewpoint.size.height * kSamples};
  const std::vector<Drawable> foreground = foregroundOf(drawables.all());
  const Projection project(sampled, foreground, trails);
  Picture canvas(sampled.size.width, sampled.size.height, pixelOf(kBackdrop));
  drawAll(drawables.all(), project, Sun(viewpoint, drawables.all(), foreground), canvas);
  drawTrails(trails, project, canvas);
  Preview preview{shrunk(canvas), drawables.omissions()};
  if (drawables.all().empty()) {
    preview.omissions.emplace_back("the world has nothing visible");
  }
  return preview;
}

}  // namespace worldc
