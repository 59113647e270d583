#include "worldc/compiler/tools/preview/renderer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace worldc {
namespace {

/// Along each side of a pixel.
constexpr std::size_t kSamples = 2;
constexpr Color kBackdrop{0xe9eef3ff};
constexpr float kFarthest = std::numeric_limits<float>::infinity();

Vec3 unit(Vec3 v) { return length(v) > 0 ? v / length(v) : v; }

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

/// A point in the camera's space, and how much of each corner of a triangle it has.
struct ClipVertex {
  Vec3 own;
  Vec3 weights;
};

/// What is left of a triangle or a line beyond the camera's nearest plane.
struct Clipped {
  std::array<ClipVertex, 4> vertices;
  std::size_t count = 0;
};

Clipped clip(std::span<const ClipVertex> outline, double nearest) {
  Clipped clipped;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const ClipVertex& a = outline[i];
    const ClipVertex& b = outline[(i + 1) % outline.size()];
    if (a.own.z >= nearest) {
      clipped.vertices[clipped.count++] = a;
    }
    if ((a.own.z >= nearest) != (b.own.z >= nearest)) {
      const double along = (nearest - a.own.z) / (b.own.z - a.own.z);
      clipped.vertices[clipped.count++] = {blend(a.own, b.own, along),
                                           blend(a.weights, b.weights, along)};
    }
  }
  return clipped;
}

/// Calls `visit(cell, depth, weights)`. A line has a thickness, and is the first and last corner.
template <class Visit>
void coverInView(const std::array<ClipVertex, 3>& corners, std::optional<double> thickness,
                 const Camera& camera, Visit visit) {
  const auto& [a, b, c] = corners;
  const std::array at{camera.toCells(a.own), camera.toCells(b.own), camera.toCells(c.own)};
  const auto visitCell = [&](std::size_t cell, Vec3 shares) {
    if (camera.hasPerspective()) {
      shares = {shares.x / at[0].z, shares.y / at[1].z, shares.z / at[2].z};
      shares = shares / (shares.x + shares.y + shares.z);
    }
    visit(cell, static_cast<float>(withinFloat(dot(shares, {at[0].z, at[1].z, at[2].z}))),
          a.weights * shares.x + b.weights * shares.y + c.weights * shares.z);
  };
  if (thickness) {
    coverLine(at[0], at[2], *thickness, camera.size(), [&](std::size_t cell, double along) {
      visitCell(cell, {1 - along, 0, along});
    });
  } else {
    coverTriangle(at, camera.size(), visitCell);
  }
}

/// The ends are in the camera's space.
template <class Visit>
void coverSegment(Vec3 from, Vec3 to, double thickness, const Camera& camera, Visit visit) {
  const auto [ends, count] =
      clip(std::array<ClipVertex, 2>{{{from, {1, 0, 0}}, {to, {0, 0, 1}}}}, camera.nearest());
  if (count > 0) {
    coverInView({ends[0], ends[0], ends[1]}, thickness, camera, visit);
  }
}

/// Calls `visit(cell, depth, fragment)` wherever the drawable covers the grid.
template <class Visit>
void rasterize(const Drawable& drawable, const Camera& camera, Visit visit) {
  const Surface& surface = *drawable.surface;
  std::vector<Vec3> points;
  points.reserve(surface.positions.size());
  for (const Float3 position : surface.positions) {
    points.push_back(camera.toOwnSpace(transformPoint(drawable.matrix, widened(position))));
  }
  const auto count = static_cast<std::size_t>(surface.topology);
  for (std::size_t i = 0; i < surface.indices.size(); i += count) {
    const std::array corners{surface.indices[i], surface.indices[i + count / 2],
                             surface.indices[i + count - 1]};
    const auto visitCell = [&](std::size_t cell, float depth, Vec3 weights) {
      visit(cell, depth, Fragment{drawable, corners, weights});
    };
    if (surface.topology != Topology::Triangles) {
      coverSegment(points[corners[0]], points[corners[2]], kSamples * 1.5, camera, visitCell);
      continue;
    }
    const Clipped fan = clip(std::array<ClipVertex, 3>{{{points[corners[0]], {1, 0, 0}},
                                                        {points[corners[1]], {0, 1, 0}},
                                                        {points[corners[2]], {0, 0, 1}}}},
                             camera.nearest());
    for (std::size_t k = 2; k < fan.count; ++k) {
      coverInView({fan.vertices[0], fan.vertices[k - 1], fan.vertices[k]}, std::nullopt, camera,
                  visitCell);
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

Pixel texelAt(const Fragment& fragment, const Picture* picture, const RenderTexture& texture) {
  const std::vector<Float2>& texcoords = fragment.drawable.surface->texcoords;
  if (!picture || texcoords.empty()) {
    return pixelOf(Color::White);
  }
  const Vec3 at = fragment.mix([&](std::uint32_t corner) {
    return Vec3{texcoords[corner][0], texcoords[corner][1], 0};
  });
  return picture->at(texelAlong(at.x, texture.wrapS, picture->width),
                     texelAlong(at.y, texture.wrapT, picture->height));
}

Pixel texelAt(const Fragment& fragment) {
  return texelAt(fragment, fragment.drawable.colorTexture,
                 fragment.drawable.material->colorTexture);
}

/// Leaves and fences are mostly cut out of their textures.
bool isCutOut(Pixel texel) { return texel[3] < 128; }

/// Fine enough for the eye's cells, so that a thumbnail does not pay for a poster's shadows.
GridSize shadowSizeFor(const Camera& eye) {
  constexpr std::size_t kLongestSide = 3072;
  const std::size_t side =
      std::min(2 * std::max(eye.size().width, eye.size().height), kLongestSide);
  return {side, side};
}

class Sun {
 public:
  /// It stands behind the viewer's left shoulder.
  Sun(const Camera& eye, std::span<const Drawable> drawables, const Framed& shadowed)
      : camera_({eye.azimuthDegrees() - 55, 50, 1, shadowSizeFor(eye)}, shadowed),
        depths_(camera_.size().width * camera_.size().height, kFarthest) {
    for (const Drawable& drawable : drawables) {
      if (drawable.material->opacity >= 1 && drawable.surface->topology == Topology::Triangles) {
        rasterize(drawable, camera_, [&](std::size_t cell, float depth, const Fragment& fragment) {
          depths_[cell] =
              isCutOut(texelAt(fragment)) ? depths_[cell] : std::min(depths_[cell], depth);
        });
      }
    }
  }

  /// From 0 to 1.
  double strengthAt(Vec3 point, Vec3 normal) const {
    // Looking from a little above the surface keeps it from shading itself.
    constexpr double kCellsAbove = 3;
    const Vec3 seen = camera_.toCells(
        camera_.toOwnSpace(point + normal * (kCellsAbove / camera_.cellsPerMetre())));
    const GridSize size = camera_.size();
    const auto [left, right] = cellsBetween(seen.x - 1.5, seen.x + 1.5, size.width);
    const auto [top, bottom] = cellsBetween(seen.y - 1.5, seen.y + 1.5, size.height);
    double shaded = 0;
    for (std::size_t y = top; y < bottom; ++y) {
      for (std::size_t x = left; x < right; ++x) {
        shaded += depths_[y * size.width + x] < seen.z - 1 ? 1.0 / 9 : 0;
      }
    }
    return std::max(dot(normal, camera_.towardsEye(point)), 0.0) * (1 - shaded);
  }

 private:
  Camera camera_;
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

Vec3 shade(const Fragment& fragment, Pixel texel, const Sun& sun, const Camera& camera) {
  const Surface& surface = *fragment.drawable.surface;
  const RenderMaterial& material = *fragment.drawable.material;
  const Vec3 color = material.color * lightOf(texel) *
                     (surface.colors.empty() ? Vec3{1, 1, 1} : fragment.mix(surface.colors));
  const Vec3 glow = material.glow *
                    lightOf(texelAt(fragment, fragment.drawable.glowTexture, material.glowTexture));
  if (!material.lit || surface.topology != Topology::Triangles) {
    return color + glow;
  }
  constexpr Vec3 kGroundLight{0.2, 0.19, 0.17};
  constexpr Vec3 kSkyLight{0.33, 0.36, 0.42};
  constexpr Vec3 kSunlight{0.85, 0.81, 0.73};
  const Vec3 point = transformPoint(fragment.drawable.matrix, fragment.mix(surface.positions));
  const Vec3 normal = normalAt(fragment, camera.towardsEye(point));
  return color * (blend(kGroundLight, kSkyLight, (normal.y + 1) / 2) +
                  kSunlight * sun.strengthAt(point, normal)) +
         glow;
}

void drawAll(std::span<const Drawable> drawables, const Camera& camera, const Sun& sun,
             Picture& canvas) {
  std::vector<float> depths(canvas.pixels.size(), kFarthest);
  for (const Drawable& drawable : drawables) {
    const double opacity = drawable.material->opacity;
    rasterize(drawable, camera, [&](std::size_t cell, float depth, const Fragment& fragment) {
      if (const Pixel texel = depth < depths[cell] ? texelAt(fragment) : Pixel{};
          !isCutOut(texel)) {
        Pixel& pixel = canvas.pixels[cell];
        pixel = pixelOfLight(blend(lightOf(pixel), shade(fragment, texel, sun, camera), opacity));
        depths[cell] = depth;
      }
    });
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

Camera cameraFor(Viewpoint viewpoint, const Framed& framed) {
  viewpoint.size = {viewpoint.size.width * kSamples, viewpoint.size.height * kSamples};
  return {viewpoint, framed};
}

Picture render(std::span<const Drawable> drawables, std::span<const Stroke> strokes,
               const Camera& camera, const Framed& shadowed) {
  Picture canvas(camera.size().width, camera.size().height, pixelOf(kBackdrop));
  drawAll(drawables, camera, Sun(camera, drawables, shadowed), canvas);
  for (const Stroke& stroke : strokes) {
    coverSegment(camera.toOwnSpace(stroke.from), camera.toOwnSpace(stroke.to),
                 stroke.pixels * kSamples, camera,
                 [&](std::size_t cell, float /*depth*/, Vec3 /*weights*/) {
                   canvas.pixels[cell] = pixelOf(stroke.color);
                 });
  }
  return shrunk(canvas);
}

}  // namespace worldc
