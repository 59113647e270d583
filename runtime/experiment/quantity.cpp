#include "worldc/runtime/experiment/quantity.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// The `)` that matches the first `(`. A name may hold a pair, as `Cube (1)` does.
std::size_t closingParenthesisOf(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t i = text.find('('); i < text.size(); ++i) {
    depth += text[i] == '(' ? 1U : 0U;
    if (text[i] == ')' && --depth == 0) {
      return i;
    }
  }
  return std::string_view::npos;
}

}  // namespace

CallText::CallText(std::string_view text) : function(trim(text.substr(0, text.find('(')))) {
  if (const std::size_t close = closingParenthesisOf(text); close != std::string_view::npos) {
    const std::size_t open = text.find('(');
    argument = trim(text.substr(open + 1, close - open - 1));
    rest = trim(text.substr(close + 1));
  }
}

std::span<const PositionReader::Located> PositionReader::read(const Registry& registry) {
  located_.clear();
  for (const EntityId entity : selection_.in(registry)) {
    located_.push_back({entity, worldPosition(registry, entity) + Vec3{}});  // No negative zero.
  }
  return located_;
}

std::optional<Quantity> Quantity::parse(const CallText& call) {
  const std::optional<Kind> kind = meaningOf<Kind>(call.function);
  if (!kind || call.argument.empty()) {
    return std::nullopt;
  }
  Quantity quantity(*kind);
  if (kind == Kind::Count) {
    quantity.counted_.emplace(std::vector{PathPattern(call.argument)});
  } else if (kind != Kind::Distance) {
    quantity.readers_.emplace_back(PathPattern(call.argument));
  } else if (const std::vector<std::string_view> ends = split(call.argument, ',');
             ends.size() == 2) {
    quantity.readers_.emplace_back(PathPattern(trim(ends[0])));
    quantity.readers_.emplace_back(PathPattern(trim(ends[1])));
  } else {
    return std::nullopt;
  }
  return quantity;
}

std::vector<PathPattern> Quantity::patterns() const {
  std::vector<PathPattern> patterns;
  if (counted_) {
    patterns.push_back(*counted());
  }
  for (const PositionReader& reader : readers_) {
    patterns.push_back(reader.pattern());
  }
  return patterns;
}

std::span<const Quantity::Sample> Quantity::read(const Registry& registry) {
  samples_.clear();
  if (counted_) {
    samples_.push_back({static_cast<double>(counted_->countIn(registry))});
  } else if (kind_ == Kind::Distance) {
    const auto starts = readers_[0].read(registry);
    const auto ends = readers_[1].read(registry);
    if (starts.size() == 1 && ends.size() == 1) {
      samples_.push_back({length(starts.front().position - ends.front().position)});
    } else if (!ambiguity_ && !starts.empty() && !ends.empty()) {
      ambiguity_ = explainAbsence(registry);
    }
  } else {
    const auto sideways = kind_ == Kind::X ? &Vec3::x : &Vec3::z;
    const auto axis = kind_ == Kind::Y ? &Vec3::y : sideways;
    for (const auto& [entity, position] : readers_.front().read(registry)) {
      samples_.push_back({position.*axis, entity});
    }
  }
  return samples_;
}

std::string Quantity::explainAbsence(const Registry& registry) {
  for (PositionReader& reader : readers_) {
    if (const std::size_t count = reader.read(registry).size();
        kind_ == Kind::Distance && count != 1) {
      return fmt::format("{} matches {}, not 1", quote(reader.pattern().text()),
                         countOf(count, "entity"));
    }
  }
  return "no entity matches";
}

}  // namespace worldc::sim
