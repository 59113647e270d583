#include "worldc/compiler/tools/diff/heatmap.h"

#include <algorithm>
#include <cmath>

#include "worldc/compiler/tools/diff/array_delta.h"

namespace worldc::diff {
namespace {

constexpr std::size_t kPanelSide = 512;
constexpr std::size_t kPanelGap = 8;

struct HeatSample {
  double value = 0;
  double difference = 0;
};

/// A pixel that covers many samples takes their largest difference, so that none is lost.
HeatSample spotAt(const GridSamples& samples, std::size_t x, std::size_t y) {
  const auto covered = [](std::size_t pixel, std::size_t count) {
    const std::size_t first = pixel * count / kPanelSide;
    return std::pair(first, std::max(first + 1, (pixel + 1) * count / kPanelSide));
  };
  const auto [firstRow, endRow] = covered(kPanelSide - 1 - y, samples.rows());
  const auto [firstCell, endCell] = covered(x, samples.cells());
  HeatSample spot{samples.after(firstRow, firstCell)};
  for (std::size_t row = firstRow; row < endRow; ++row) {
    for (std::size_t cell = firstCell; cell < endCell; ++cell) {
      const double difference = samples.difference(row, cell);
      if (std::abs(difference) > std::abs(spot.difference)) {
        spot.difference = difference;
      }
    }
  }
  return spot;
}

void drawPanel(const GridPair& grids, std::size_t left, std::size_t top, Picture& picture) {
  const GridSamples samples(grids);
  std::vector<HeatSample> spots;
  double largest = 0;
  for (std::size_t i = 0; i < kPanelSide * kPanelSide; ++i) {
    spots.push_back(spotAt(samples, i % kPanelSide, i / kPanelSide));
    largest = std::max(largest, std::abs(spots.back().difference));
  }
  const auto [lowest, highest] = std::ranges::minmax(spots, {}, &HeatSample::value);
  for (std::size_t i = 0; i < spots.size(); ++i) {
    const auto [value, difference] = spots[i];
    const double range = highest.value - lowest.value;
    const double grey = range > 0 ? blend(0.35, 0.8, (value - lowest.value) / range) : 0.6;
    const double strength = std::abs(difference) / largest;
    const Vec3 light = difference > 0   ? blend(Vec3{1, 0.6, 0.35}, Vec3{0.6, 0, 0}, strength)
                       : difference < 0 ? blend(Vec3{0.4, 0.7, 1}, Vec3{0, 0.03, 0.5}, strength)
                                        : Vec3{grey, grey, grey};
    picture.at(left + i % kPanelSide, top + i / kPanelSide) = pixelOfLight(light);
  }
}

}  // namespace

Picture drawHeatmap(std::span<const GridPair> grids) {
  constexpr std::size_t kMostAcross = 3;
  constexpr std::size_t kPitch = kPanelSide + kPanelGap;
  const std::size_t across = std::clamp<std::size_t>(grids.size(), 1, kMostAcross);
  const std::size_t down = std::max<std::size_t>((grids.size() + across - 1) / across, 1);
  Picture picture(across * kPitch - kPanelGap, down * kPitch - kPanelGap, pixelOf(Color::White));
  for (std::size_t i = 0; i < grids.size(); ++i) {
    drawPanel(grids[i], i % across * kPitch, i / across * kPitch, picture);
  }
  return picture;
}

}  // namespace worldc::diff
