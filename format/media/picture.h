#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc {

/// sRGB and opacity.
using Pixel = std::array<std::uint8_t, 4>;

/// Rows from the top.
struct Picture {
  Picture(std::size_t columns, std::size_t rows, Pixel fill = {})
      : width(columns), height(rows), pixels(columns * rows, fill) {}

  Pixel& at(std::size_t x, std::size_t y) { return pixels[y * width + x]; }
  const Pixel& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }

  std::size_t width;
  std::size_t height;
  std::vector<Pixel> pixels;
};

Pixel pixelOf(Color color);
/// Linear light, in which colours may be added, from sRGB that runs from 0 to 1.
Vec3 lightOf(Vec3 srgb);
Vec3 lightOf(Pixel pixel);
/// Opaque. What is out of range is clipped.
Pixel pixelOfLight(Vec3 light);

/// Reads the header of a PNG or a JPEG and looks for its end, without decoding it. Throws
/// `BadMedia`.
void checkPicture(std::string_view bytes);

/// Whether a sound PNG or JPEG has a channel of opacity.
bool hasOpacity(std::string_view bytes);

/// Of a PNG or a JPEG. Throws `BadMedia`, also for one of more than 2^27 pixels.
Picture decodePicture(std::string_view bytes);

std::string encodePng(const Picture& picture);

}  // namespace worldc
