#pragma once

#include <optional>
#include <string>

#include "worldc/format/model/terrain.h"
#include "worldc/validator/veml/grid.h"
#include "worldc/validator/veml/value_reader.h"

namespace worldc::veml {

/// The heights, or one mask.
struct GridSource {
  syntax::Value value;
  std::string_view text;  ///< The part of the value that holds this grid.
  std::string name;       ///< For messages: `the heights`, `mask 2`.
  float highest;
  Code rangeCode;
};

/// Reports the faults within one grid. Gives nothing if they leave its size unknown.
std::optional<Grid> checkGrid(const GridSource& source, ScannedGrid scanned,
                              const ValueReader& values);

}  // namespace worldc::veml
