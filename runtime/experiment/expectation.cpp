#include "worldc/runtime/experiment/expectation.h"

#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/identity.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {
namespace {

/// The two ends of `in LOW..HIGH`.
template <class Parse>
auto parseEnds(std::string_view condition, Parse parse) {
  const std::size_t dots = condition.find("..");
  using End = decltype(parse(condition));
  // In `0...5`, either number could own the third dot.
  if (!condition.starts_with("in") || dots == std::string_view::npos ||
      condition.substr(dots).starts_with("...")) {
    return std::pair<End, End>();
  }
  return std::pair(parse(condition.substr(2, dots - 2)), parse(condition.substr(dots + 2)));
}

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

constexpr bool nowhereAbove(Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

}  // namespace

std::optional<Expectation::Interval> Expectation::Interval::parse(std::string_view condition) {
  if (const auto [low, high] = parseEnds(condition, parseNumber<double>); low && high) {
    return *low <= *high ? std::optional(Interval{*low, *high}) : std::nullopt;
  }
  const std::string_view sign = condition.substr(0, condition.find_first_not_of("<>=!"));
  const std::optional<double> bound = parseNumber<double>(condition.substr(sign.size()));
  if (!bound) {
    return std::nullopt;
  }
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (sign == "<=" || sign == ">") {
    return Interval{.low = -kInfinity, .high = *bound, .outside = sign == ">"};
  }
  if (sign == ">=" || sign == "<") {
    return Interval{.low = *bound, .high = kInfinity, .outside = sign == "<"};
  }
  if (sign == "==" || sign == "=" || sign == "!=") {
    return Interval{.low = *bound, .high = *bound, .outside = sign == "!="};
  }
  return std::nullopt;
}

Expectation::Test Expectation::parse(std::string_view text) {
  const auto refusal = [&](std::string_view form) {
    return Failure(fmt::format("cannot read the expectation {}: write {}", quote(text), form));
  };
  const std::size_t open = text.find('(');
  const std::size_t close = closingParenthesisOf(text);
  const bool called = close != std::string_view::npos;
  const std::string_view function = trim(text.substr(0, open));
  const std::string_view argument = called ? trim(text.substr(open + 1, close - open - 1)) : "";
  const std::string_view condition = called ? trim(text.substr(close + 1)) : "";
  const std::optional<Interval> allowed = Interval::parse(condition);

  if (function == "count") {
    if (!allowed || argument.empty()) {
      throw refusal("count(PATTERN), then ==, !=, <, <=, > or >= and a number, or 'in LOW..HIGH'");
    }
    return Count{Selection({PathPattern(argument)}), *allowed};
  }
  if (function == "distance") {
    const std::vector<std::string_view> ends = split(argument, ',');
    if (!allowed || ends.size() != 2) {
      throw refusal("distance(A, B), then ==, !=, <, <=, > or >= and a number, or 'in LOW..HIGH'");
    }
    return Distance{PathPattern(trim(ends[0])), PathPattern(trim(ends[1])), *allowed};
  }
  if (function == "position") {
    const auto [low, high] = parseEnds(condition, behaviour::parsePoint);
    if (!low || !high || !nowhereAbove(*low, *high) || argument.empty()) {
      throw refusal("position(PATTERN) in X,Y,Z..X,Y,Z, with the lower corner first");
    }
    return Position{Selection({PathPattern(argument)}), *low, *high};
  }
  throw refusal("count(PATTERN), position(PATTERN) or distance(A, B), and then a condition");
}

Expectation::Expectation(std::string_view text, When when)
    : text_(trim(text)), when_(when), test_(parse(text_)) {}

std::optional<Violation> Expectation::check(const Registry& registry, std::uint64_t tick,
                                            bool last) {
  if (violated_ || (when_ == When::AtEnd && !last)) {
    return std::nullopt;
  }
  auto found = std::visit([&](auto& test) { return test.fault(registry, last); }, test_);
  violated_ = found.has_value();
  return found ? std::optional(Violation{text_, tick, std::move(*found)}) : std::nullopt;
}

std::optional<std::string> Expectation::Count::fault(const Registry& registry, bool /*last*/) {
  const std::size_t count = entities.countIn(registry);
  if (allowed.contains(static_cast<double>(count))) {
    return std::nullopt;
  }
  return fmt::format("the count is {}", count);
}

std::optional<std::string> Expectation::Distance::fault(const Registry& registry, bool /*last*/) {
  const std::span<const EntityId> starts = fromEntities.in(registry);
  const std::span<const EntityId> ends = toEntities.in(registry);
  for (const auto& [pattern, count] : {std::pair(&from, starts.size()), {&to, ends.size()}}) {
    if (count != 1) {
      return fmt::format("{} matches {}, not 1", quote(pattern->text()), countOf(count, "entity"));
    }
  }
  const double distance =
      length(worldPosition(registry, starts.front()) - worldPosition(registry, ends.front()));
  if (allowed.contains(distance)) {
    return std::nullopt;
  }
  return fmt::format("the distance is {}", distance);
}

std::optional<std::string> Expectation::Position::fault(const Registry& registry, bool last) {
  for (const EntityId entity : entities.in(registry)) {
    everMatched = true;
    const Vec3 at = worldPosition(registry, entity) + Vec3{};  // With no negative zero.
    if (!nowhereAbove(low, at) || !nowhereAbove(at, high)) {
      return fmt::format("{} is at {},{},{}", pathOf(registry, entity), at.x, at.y, at.z);
    }
  }
  // Copies come and go, but a pattern that never matches is a slip and must not pass.
  return last && !everMatched ? std::optional<std::string>("no entity matches") : std::nullopt;
}

}  // namespace worldc::sim
