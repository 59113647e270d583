#pragma once

// Images whose samples are data, such as heights, and so get no conversion of gamma or opacity.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace worldc {

enum class SampleDepth : std::uint8_t { Bits8 = 8, Bits16 = 16 };

constexpr std::uint16_t fullSampleOf(SampleDepth depth) {
  return depth == SampleDepth::Bits8 ? UINT8_MAX : UINT16_MAX;
}

/// Rows from the top. The channels are grey, grey and opacity, RGB or RGBA.
struct Raster {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 1;
  SampleDepth depth = SampleDepth::Bits16;
  std::vector<std::uint16_t> samples = std::vector<std::uint16_t>(width * height * channels);

  std::size_t indexOf(std::size_t x, std::size_t y, std::size_t channel) const {
    return (y * width + x) * channels + channel;
  }
};

/// Both throw `BadMedia`, also if a side is longer than `maxSide`.
Raster decodePngRaster(std::string_view bytes, std::size_t maxSide);
/// Unity's RAW: a square of little-endian 16-bit samples, whose first row is the bottom one.
Raster decodeRawRaster(std::string_view bytes, std::size_t maxSide);

/// It must have 16 bits.
Raster withBytesSwapped(Raster raster);

std::string encodePngRaster(const Raster& raster);
/// It must have one channel of 16 bits.
std::string encodeRawRaster(const Raster& raster);

}  // namespace worldc
