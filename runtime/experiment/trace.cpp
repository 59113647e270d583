#include "worldc/runtime/experiment/trace.h"

#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/csv.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/simulation.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// Percent-encodes the controls that a terminal would obey. Those of CSV itself are quoted instead.
std::string withControlsEncoded(std::string path) {
  if (isPlainAscii(path)) {
    return path;
  }
  std::string encoded;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto byte = static_cast<unsigned char>(path[i]);
    if (byte == 0xc2 && i + 1 < path.size() && static_cast<unsigned char>(path[i + 1]) < 0xa0) {
      encoded += fmt::format("%C2%{:02X}", static_cast<unsigned char>(path[++i]));
    } else if (byte == 0x7f || (byte < ' ' && !isSpace(path[i]))) {
      encoded += fmt::format("%{:02X}", byte);
    } else {
      encoded += path[i];
    }
  }
  return encoded;
}

}  // namespace

std::string endOfRow(std::span<const std::string> cells) {
  std::string end;
  for (const std::string& cell : cells) {
    appendTextCell(end, cell);
  }
  return end + '\n';
}

void writeTraceHeader(Sink& sink, std::span<const std::string> extraColumns) {
  sink.write("seed,tick,entity,x,y,z,qx,qy,qz,qw,sx,sy,sz");
  sink.write(endOfRow(extraColumns));
}

TraceWriter::TraceWriter(Sink& sink, std::vector<PathPattern> select,
                         std::span<const std::string> extraCells)
    : sink_(sink), selection_(std::move(select)), rowEnd_(endOfRow(extraCells)) {}

void TraceWriter::writeTick(const Simulation& simulation) {
  const Registry& registry = simulation.registry();
  const std::string start =
      fmt::format("{},{}", simulation.options().seed, simulation.clock().tick);
  for (const EntityId entity : selection_.in(registry)) {
    const auto [at, turn, scale] = worldPose(registry, entity);
    row_ = start;
    appendTextCell(row_, withControlsEncoded(pathOf(registry, entity)));
    for (const double number :
         {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z}) {
      appendNumberCell(row_, number);
    }
    sink_.write(row_.append(rowEnd_));
    ++rows_;
  }
}

void writeEventHeader(Sink& sink, std::span<const std::string> extraColumns) {
  sink.write("seed,tick,seconds,event,entity,x,y,z,point,spawner");
  sink.write(endOfRow(extraColumns));
}

void writeEvents(Sink& sink, Simulation& simulation, std::string_view rowEnd) {
  for (const Event& event : simulation.events().take()) {
    std::string row = fmt::format("{},{}", simulation.options().seed, event.tick);
    appendNumberCell(row, static_cast<double>(event.tick) / simulation.clock().rate);
    appendTextCell(row, wordFor(event.kind));
    appendTextCell(row, withControlsEncoded(event.path));
    for (const double number : {event.position.x, event.position.y, event.position.z}) {
      appendNumberCell(row, number);
    }
    appendTextCell(row, event.point == 0 ? "" : std::to_string(event.point));
    appendTextCell(row, withControlsEncoded(event.spawner));
    sink.write(row.append(rowEnd));
  }
}

}  // namespace worldc::sim
