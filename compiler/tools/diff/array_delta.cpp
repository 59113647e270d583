#include "worldc/compiler/tools/diff/array_delta.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "worldc/compiler/tools/diff/describe.h"
#include "worldc/compiler/tools/diff/tolerance.h"

namespace worldc::diff {
namespace {

/// 0 within the tolerance. NaN is as far as can be from all else.
double differenceOf(double before, double after, double tolerance) {
  if (before == after || areNearAsFloats(before, after, tolerance)) {
    return 0;
  }
  return std::isnan(after - before) ? std::numeric_limits<double>::infinity() : after - before;
}

std::vector<double> widen(const Array& array, FieldType type) {
  std::vector<double> numbers(array.floats().begin(), array.floats().end());
  numbers.insert(numbers.end(), array.ints().begin(), array.ints().end());
  if (array.scalar() == Scalar::Byte) {
    for (const std::byte byte : array.bytes()) {
      numbers.push_back(type == FieldType::Byte ? std::to_integer<std::int8_t>(byte)
                                                : std::to_integer<std::uint8_t>(byte));
    }
  }
  return numbers;
}

void merge(Region& region, const Region& other) {
  if (region.count == 0) {
    region = other;
    return;
  }
  const auto cover = [](IndexRange a, IndexRange b) {
    return IndexRange{std::min(a.first, b.first), std::max(a.last, b.last)};
  };
  region = {cover(region.rows, other.rows), cover(region.cells, other.cells),
            region.count + other.count,
            std::abs(other.largest) > std::abs(region.largest) ? other.largest : region.largest};
}

/// Gathers changed samples in coarse tiles, so that a brush stroke with gaps is still one region.
class Tiles {
 public:
  Tiles(std::size_t rows, std::size_t cells)
      : side_((std::max(rows, cells) + kMostAcross - 1) / kMostAcross), tiles_(kStride * kStride) {}

  void add(std::size_t row, std::size_t cell, double difference) {
    merge(tiles_[(row / side_ + 1) * kStride + cell / side_ + 1],
          {{row + 1, row + 1}, {cell + 1, cell + 1}, 1, difference});
  }

  /// Joins the tiles that touch, and leaves none.
  std::vector<Region> takeRegions() {
    std::vector<Region> regions;
    for (std::size_t first = 0; first < tiles_.size(); ++first) {
      if (tiles_[first].count > 0) {
        regions.push_back(takeRegionFrom(first));
      }
    }
    std::ranges::stable_sort(regions, std::greater(), &Region::count);
    return regions;
  }

 private:
  static constexpr std::size_t kMostAcross = 64;
  static constexpr std::size_t kStride = kMostAcross + 2;  ///< With an empty tile on each side.

  Region takeRegionFrom(std::size_t first) {
    Region region;
    for (std::vector<std::size_t> open{first}; !open.empty();) {
      const std::size_t tile = open.back();
      open.pop_back();
      if (tiles_[tile].count > 0) {
        merge(region, std::exchange(tiles_[tile], {}));
        for (const std::size_t middle : {tile - kStride, tile, tile + kStride}) {
          open.insert(open.end(), {middle - 1, middle, middle + 1});
        }
      }
    }
    return region;
  }

  std::size_t side_;
  std::vector<Region> tiles_;
};

}  // namespace

std::optional<FieldChange> compareNumbers(const Array& before, const Array& after, FieldType type,
                                          double tolerance) {
  if (before.scalar() == after.scalar() && before.digest() == after.digest()) {
    return std::nullopt;
  }
  FieldChange change{.before = arrayValue(before, type), .after = arrayValue(after, type)};
  if (before.size() != after.size()) {
    return change;
  }
  const std::vector<double> oldNumbers = widen(before, type);
  const std::vector<double> newNumbers = widen(after, type);
  ArrayDelta delta{.total = after.size()};
  std::size_t largestAt = 0;
  for (std::size_t i = 0; i < after.size(); ++i) {
    const double difference = differenceOf(oldNumbers[i], newNumbers[i], tolerance);
    delta.count += difference != 0 ? 1U : 0U;
    if (std::abs(difference) > std::abs(delta.largest)) {
      delta.largest = difference;
      largestAt = i;
    }
  }
  if (delta.count == 0) {
    return std::nullopt;
  }
  if (change.after.form == Value::Form::Json) {
    return change;
  }
  const std::size_t width = widthOf(type);
  delta.place =
      width == 1 ? fmt::format("number {}", largestAt + 1)
                 : fmt::format("tuple {}, number {}", largestAt / width + 1, largestAt % width + 1);
  return FieldChange{.before = numberAt(before, type, largestAt),
                     .after = numberAt(after, type, largestAt),
                     .delta = std::move(delta)};
}

GridSamples::GridSamples(const GridPair& grids)
    : old_{grids.before}, new_{grids.after}, tolerance_(grids.tolerance) {
  const Grid& finer = old_.values.size() > new_.values.size() ? old_.grid : new_.grid;
  rows_ = finer.rows;
  cells_ = finer.columns;
}

double GridSamples::difference(std::size_t row, std::size_t cell) const {
  return differenceOf(before(row, cell), after(row, cell), tolerance_);
}

float GridSamples::at(const Sampled& sampled, std::size_t row, std::size_t cell) const {
  if (sampled.values.empty()) {
    return 0;
  }
  if (sampled.grid.rows == rows_ && sampled.grid.columns == cells_) {
    return sampled.values[row * cells_ + cell];
  }
  const auto fraction = [](std::size_t step, std::size_t steps) {
    return steps > 1 ? static_cast<double>(step) / static_cast<double>(steps - 1) : 0;
  };
  return static_cast<float>(valueAt(sampled.grid, fraction(cell, cells_), fraction(row, rows_)));
}

std::optional<FieldChange> compareSamples(const GridPair& grids) {
  const GridSamples samples(grids);
  Tiles tiles(samples.rows(), samples.cells());
  ArrayDelta delta{.total = samples.rows() * samples.cells()};
  std::size_t largestRow = 0;
  std::size_t largestCell = 0;
  for (std::size_t row = 0; row < samples.rows(); ++row) {
    for (std::size_t cell = 0; cell < samples.cells(); ++cell) {
      const double difference = samples.difference(row, cell);
      if (difference != 0) {
        tiles.add(row, cell, difference);
        ++delta.count;
      }
      if (std::abs(difference) > std::abs(delta.largest)) {
        std::tie(delta.largest, largestRow, largestCell) = std::tuple(difference, row, cell);
      }
    }
  }
  if (delta.count == 0) {
    return std::nullopt;
  }
  delta.place = fmt::format("row {}, cell {}", largestRow + 1, largestCell + 1);
  delta.regions = tiles.takeRegions();
  return FieldChange{.before = numberValue(samples.before(largestRow, largestCell)),
                     .after = numberValue(samples.after(largestRow, largestCell)),
                     .delta = std::move(delta)};
}

}  // namespace worldc::diff
