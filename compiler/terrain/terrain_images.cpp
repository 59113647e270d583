#include "worldc/compiler/terrain/terrain_images.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

/// Maps the numbers from 0 to `top` to an image's levels, and back.
class Quantizer {
 public:
  Quantizer(double top, SampleDepth depth)
      : top_(std::min<double>(top, std::numeric_limits<float>::max())),
        full_(fullSampleOf(depth)) {}

  std::uint16_t levelOf(double value) const {
    return top_ > 0
               ? static_cast<std::uint16_t>(std::lround(std::clamp(value / top_, 0.0, 1.0) * full_))
               : 0;
  }

  /// The number with the fewest decimals that is well within a level of this one.
  float shortened(double exact) const {
    const double tolerance = exact >= top_ ? 0 : top_ / full_ / 4;
    double scale = 1;
    while (scale < 1e15 && std::abs(std::round(exact * scale) / scale - exact) > tolerance) {
      scale *= 10;
    }
    return static_cast<float>(std::min(std::round(exact * scale) / scale, top_));
  }

  float valueOf(std::uint16_t level) const {
    return shortened(top_ * (level / static_cast<double>(full_)));
  }

 private:
  double top_;
  std::uint16_t full_;
};

template <class ValueAt>
Grid makeGrid(std::size_t rows, std::size_t columns, ValueAt valueAt) {
  std::vector<float> values(rows * columns);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = valueAt(i / columns, i % columns);
  }
  return {static_cast<std::uint32_t>(rows), static_cast<std::uint32_t>(columns),
          Array(std::move(values))};
}

void paintChannel(Raster& image, std::size_t channel, const Grid& grid, double top) {
  const Quantizer quantizer(top, image.depth);
  const std::span<const float> values = grid.values.floats();
  for (std::size_t i = 0; i < values.size(); ++i) {
    image.samples[image.indexOf(i % grid.columns, grid.rows - 1 - i / grid.columns, channel)] =
        quantizer.levelOf(values[i]);
  }
}

Grid readChannel(const Raster& image, std::size_t channel, const Grid& old, double top) {
  const Quantizer quantizer(top, image.depth);
  const bool hasSameSize = old.rows == image.height && old.columns == image.width;
  const std::span<const float> before = old.values.floats();
  return makeGrid(image.height, image.width, [&](std::size_t row, std::size_t column) {
    const std::uint16_t level =
        image.samples[image.indexOf(column, image.height - 1 - row, channel)];
    const std::size_t at = row * image.width + column;
    return hasSameSize && quantizer.levelOf(before[at]) == level ? before[at]
                                                                 : quantizer.valueOf(level);
  });
}

Grid resampled(const Grid& grid, std::size_t rows, std::size_t columns, Quantizer quantizer) {
  if (grid.rows == rows && grid.columns == columns) {
    return grid;
  }
  const auto fraction = [](std::size_t index, std::size_t count) {
    return count > 1 ? static_cast<double>(index) / static_cast<double>(count - 1) : 0.5;
  };
  return makeGrid(rows, columns, [&](std::size_t row, std::size_t column) {
    return quantizer.shortened(valueAt(grid, fraction(column, columns), fraction(row, rows)));
  });
}

void requireHeightMap(const Raster& image) {
  if (image.width < 2 || image.height < 2) {
    throw Failure("a height map needs at least 2 by 2 pixels");
  }
  for (std::size_t i = 0; image.channels >= 3 && i < image.samples.size(); i += image.channels) {
    if (image.samples[i] != image.samples[i + 1] || image.samples[i] != image.samples[i + 2]) {
      throw Failure("the height map is in colour, but must be grey; give a splat map with --masks");
    }
  }
}

bool isBlankChannel(const Raster& image, std::size_t channel) {
  for (std::size_t i = channel; i < image.samples.size(); i += image.channels) {
    if (image.samples[i] != 0) {
      return false;
    }
  }
  return true;
}

void readSplatMaps(ImportedTerrain& imported, std::span<const Raster> maps) {
  std::vector<TerrainLayer>& layers = imported.terrain.layers;
  const std::size_t needed = (layers.size() + kLayersPerSplatMap - 1) / kLayersPerSplatMap;
  if (maps.size() != needed) {
    throw Failure(fmt::format("the terrain has {}, which take {}, not {}",
                              countOf(layers.size(), "layer"), countOf(needed, "splat map"),
                              maps.size()));
  }
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Raster& map = maps[i / kLayersPerSplatMap];
    if (i % kLayersPerSplatMap >= (map.channels < 3 ? 1 : map.channels)) {
      throw Failure(
          fmt::format("the splat map has no channel for layer {}; save it as RGB, or as RGBA for a "
                      "fourth layer",
                      i + 1));
    }
    layers[i].weights = readChannel(map, i % kLayersPerSplatMap, layers[i].weights, 1);
  }
  const std::size_t used = (layers.size() - 1) % kLayersPerSplatMap + 1;
  for (std::size_t channel = used; maps.back().channels >= 3 && channel < 3; ++channel) {
    if (!isBlankChannel(maps.back(), channel)) {
      imported.notes.push_back(
          fmt::format("the splat map's {} channel is ignored, as the terrain has no layer for it",
                      channel == 1 ? "green" : "blue"));
    }
  }
}

/// Masks are all of one size: that of the heights, or one smaller.
void fitMasks(ImportedTerrain& imported) {
  const Grid& heights = imported.terrain.heights;
  std::vector<TerrainLayer>& layers = imported.terrain.layers;
  if (layers.empty()) {
    return;
  }
  std::size_t rows = layers.front().weights.rows;
  std::size_t columns = layers.front().weights.columns;
  if (!heights.values.empty() && (rows != heights.rows || columns != heights.columns)) {
    rows = heights.rows - 1;
    columns = heights.columns - 1;
  }
  bool changed = false;
  for (TerrainLayer& layer : layers) {
    changed = changed || layer.weights.rows != rows || layer.weights.columns != columns;
    layer.weights = resampled(layer.weights, rows, columns, {1, SampleDepth::Bits8});
  }
  if (changed) {
    imported.notes.push_back(
        fmt::format("the masks were resampled to {} by {}, to fit the heights", columns, rows));
  }
}

}  // namespace

bool seemsByteSwapped(const Raster& heights) {
  constexpr std::uint64_t kFarSmoother = 4;
  // Fewer prove nothing. Nor does 8-bit data in the high bytes, which swapping only flattens.
  constexpr std::size_t kLeastSamples = 256;
  const auto roughnessOf = [](const Raster& image) {
    std::uint64_t sum = 0;
    for (std::size_t i = 1; i < image.samples.size(); ++i) {
      sum += static_cast<std::uint64_t>(std::abs(image.samples[i] - image.samples[i - 1]));
    }
    return sum;
  };
  const Raster swapped = withBytesSwapped(heights);
  return heights.samples.size() >= kLeastSamples && std::ranges::max(swapped.samples) > UINT8_MAX &&
         roughnessOf(heights) > kFarSmoother * roughnessOf(swapped);
}

Raster heightMapOf(const Terrain& terrain, SampleDepth depth) {
  const Grid& heights = terrain.heights;
  Raster image{std::max<std::size_t>(heights.columns, 2), std::max<std::size_t>(heights.rows, 2), 1,
               depth};
  paintChannel(image, 0, heights, terrain.height);
  return image;
}

std::vector<Raster> splatMapsOf(const Terrain& terrain, SampleDepth depth) {
  std::vector<Raster> maps;
  for (std::size_t i = 0; i < terrain.layers.size(); ++i) {
    const Grid& weights = terrain.layers[i].weights;
    const Grid& model = terrain.layers.front().weights;
    if (weights.values.empty() || weights.rows != model.rows || weights.columns != model.columns) {
      throw Failure("the terrain's masks are missing, or differ in size");
    }
    if (i % kLayersPerSplatMap == 0) {
      // An unused fourth channel would make the image transparent.
      maps.push_back({weights.columns, weights.rows,
                      std::clamp<std::size_t>(terrain.layers.size() - i, 3, 4), depth});
    }
    paintChannel(maps.back(), i % kLayersPerSplatMap, weights, 1);
  }
  return maps;
}

ImportedTerrain importImages(Terrain terrain, const TerrainImages& images) {
  ImportedTerrain imported{std::move(terrain)};
  Grid& heights = imported.terrain.heights;
  const double top = imported.terrain.height;
  if (images.heights) {
    if (top <= 0) {
      throw Failure("the terrain's height is 0; set it to the height that full white stands for");
    }
    requireHeightMap(*images.heights);
    heights = readChannel(*images.heights, 0, heights, top);
  }
  if (images.side && !heights.values.empty()) {
    heights = resampled(heights, *images.side, *images.side, {top, SampleDepth::Bits16});
  }
  if (!images.splatMaps.empty()) {
    readSplatMaps(imported, images.splatMaps);
  }
  fitMasks(imported);
  return imported;
}

}  // namespace worldc
