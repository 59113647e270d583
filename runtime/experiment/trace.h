#pragma once

// World-space poses and events as CSV, in numbers that read back exactly.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/runtime/experiment/path_pattern.h"

namespace worldc {
class Sink;
}

namespace worldc::sim {

class Simulation;

/// The cells that follow the fixed ones in a row, and the line end.
std::string endOfRow(std::span<const std::string> cells);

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

void writeEventHeader(Sink& sink, std::span<const std::string> extraColumns);

/// Takes the simulation's events, and writes a row for each.
void writeEvents(Sink& sink, Simulation& simulation, std::string_view rowEnd);

}  // namespace worldc::sim
