#pragma once

// World-space poses as CSV (RFC 4180), in numbers that read back exactly.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "worldc/runtime/experiment/path_pattern.h"

namespace worldc {
class Sink;
}

namespace worldc::sim {

class Simulation;

/// `extraColumns` follow the fixed ones.
void writeTraceHeader(Sink& sink, std::span<const std::string> extraColumns);

/// Writes the rows of one run.
class TraceWriter {
 public:
  TraceWriter(Sink& sink, std::vector<PathPattern> select, std::span<const std::string> extraCells);

  /// A row for each selected entity, as it is now.
  void writeTick(const Simulation& simulation);
  std::uint64_t rows() const { return rows_; }

 private:
  Sink& sink_;
  Selection selection_;
  std::string rowEnd_;
  std::string row_;
  std::uint64_t rows_ = 0;
};

}  // namespace worldc::sim
