#pragma once

// Sums up the differences within bulk numbers. The results have no field name yet.

#include <optional>

#include "worldc/compiler/tools/diff/change.h"
#include "worldc/format/model/library.h"

namespace worldc::diff {

std::optional<FieldChange> compareNumbers(const Array& before, const Array& after, FieldType type,
                                          double tolerance);

/// The old and the new value at each sample of the finer grid. No grid at all is 0 everywhere.
class GridSamples {
 public:
  explicit GridSamples(const GridPair& grids);

  std::size_t rows() const { return rows_; }
  std::size_t cells() const { return cells_; }
  float before(std::size_t row, std::size_t cell) const { return at(old_, row, cell); }
  float after(std::size_t row, std::size_t cell) const { return at(new_, row, cell); }
  /// 0 within the tolerance.
  double difference(std::size_t row, std::size_t cell) const;

 private:
  struct Sampled {
    const Grid& grid;
    std::span<const float> values = grid.values.floats();
  };

  float at(const Sampled& sampled, std::size_t row, std::size_t cell) const;

  Sampled old_;
  Sampled new_;
  double tolerance_;
  std::size_t rows_;
  std::size_t cells_;
};

std::optional<FieldChange> compareSamples(const GridPair& grids);

}  // namespace worldc::diff
