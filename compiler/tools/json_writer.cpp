#include "worldc/compiler/tools/json_writer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace worldc {
namespace {

using Digits = std::array<char, 32>;

template <class Number>
std::string_view shortestForm(Number value, Digits& digits) {
  if (!std::isfinite(value)) {
    return "null";
  }
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value + Number{0}).ptr};
}

/// JSON allows these as they are, but a terminal would obey the controls, and a CI service's log
/// takes `##` for the start of a command.
std::string escapeForLogs(std::string_view json) {
  std::string escaped;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const std::string_view rest = json.substr(i);
    const bool highControl = rest.starts_with('\xc2') && static_cast<unsigned char>(rest[1]) < 0xa0;
    i += highControl ? 1 : 0;
    if (highControl || rest.starts_with('\x7f') || rest.starts_with("##")) {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned char>(json[i]));
    } else {
      escaped += json[i];
    }
  }
  return escaped;
}

}  // namespace

void JsonWriter::begin(std::string_view opener, std::string_view closer, Layout layout) {
  startItem();
  sink_.write(opener);
  const bool withinLine = !levels_.empty() && levels_.back().layout == Layout::Inline;
  levels_.push_back({closer, withinLine ? Layout::Inline : layout});
}

void JsonWriter::end() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (level.layout == Layout::Block && !level.empty) {
    startLine();
  }
  sink_.write(level.closer);
  if (levels_.empty()) {
    sink_.write("\n");
  }
}

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  sink_.write(": ");
  afterKey_ = true;
  return *this;
}

void JsonWriter::string(std::string_view text) {
  startItem();
  writeQuoted(text);
}

void JsonWriter::number(double value) {
  Digits digits;
  scalar(shortestForm(value, digits));
}

void JsonWriter::number(float value) {
  Digits digits;
  scalar(shortestForm(value, digits));
}

void JsonWriter::scalar(std::string_view text) {
  startItem();
  sink_.write(text);
}

void JsonWriter::startItem() {
  if (std::exchange(afterKey_, false) || levels_.empty()) {
    return;
  }
  Level& level = levels_.back();
  if (!std::exchange(level.empty, false)) {
    sink_.write(level.layout == Layout::Inline ? ", " : ",");
  }
  if (level.layout == Layout::Block) {
    startLine();
  }
}

void JsonWriter::startLine() { sink_.write("\n" + std::string(2 * levels_.size(), ' ')); }

void JsonWriter::writeQuoted(std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::all_of(text.begin(), text.end(), plain) && text.find("##") == std::string_view::npos) {
    sink_.write("\"");
    sink_.write(text);
    sink_.write("\"");
  } else {
    sink_.write(escapeForLogs(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
  }
}

}  // namespace worldc
