#include "worldc/runtime/experiment/trace.h"

#include <array>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/support/files.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/simulation.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// Appends a comma and a user's text, which a spreadsheet will neither split nor evaluate. A path
/// starts with `/`, so it is never changed.
void appendTextCell(std::string& row, std::string_view text) {
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parseNumber<double>(text);
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos;
  row.append(quoted ? ",\"" : ",").append(formula ? "'" : "");
  for (const char c : text) {
    row.append(c == '"' ? 2 : 1, c);
  }
  row.append(quoted ? "\"" : "");
}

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

void appendNumberCell(std::string& row, double number) {
  std::array<char, 32> digits{','};
  const char* end = std::to_chars(&digits[1], digits.data() + digits.size(), number + 0.0).ptr;
  row.append(std::as_const(digits).data(), end);
}

std::string endOfRow(std::span<const std::string> cells) {
  std::string end;
  for (const std::string& cell : cells) {
    appendTextCell(end, cell);
  }
  return end + '\n';
}

}  // namespace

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

}  // namespace worldc::sim
