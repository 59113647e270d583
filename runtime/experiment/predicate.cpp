#include "worldc/runtime/experiment/predicate.h"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "worldc/format/behaviours/attributes.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/runtime/identity.h"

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

constexpr bool nowhereAbove(Vec3 a, Vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }

constexpr bool isInside(const Bounds& box, Vec3 point) {
  return nowhereAbove(box.min, point) && nowhereAbove(point, box.max);
}

}  // namespace

std::optional<Predicate::Interval> Predicate::Interval::parse(std::string_view condition) {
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

Predicate::Test Predicate::parse(std::string_view text, std::string_view role) {
  const auto refusal = [&](std::string_view form) {
    return Failure(fmt::format("cannot read the {} {}: write {}", role, quote(text), form));
  };
  const CallText call(text);
  if (call.function == "position") {
    const auto [low, high] = parseEnds(call.rest, behaviour::parsePoint);
    if (!low || !high || !nowhereAbove(*low, *high) || call.argument.empty()) {
      throw refusal("position(PATTERN) in X,Y,Z..X,Y,Z, with the lower corner first");
    }
    return Containment{PositionReader(PathPattern(call.argument)), {*low, *high}};
  }
  if (!meaningOf<Quantity::Kind>(call.function)) {
    throw refusal(
        "count(PATTERN), position(PATTERN), distance(A, B) or a coordinate such as y(PATTERN), and "
        "then a condition");
  }
  std::optional<Quantity> quantity = Quantity::parse(call);
  const std::optional<Interval> allowed = Interval::parse(call.rest);
  if (!quantity || !allowed) {
    throw refusal(
        fmt::format("{}({}), then ==, !=, <, <=, > or >= and a number, or 'in LOW..HIGH', and "
                    "nothing after that",
                    call.function, call.function == "distance" ? "A, B" : "PATTERN"));
  }
  return Comparison{std::move(*quantity), *allowed};
}

Predicate::Predicate(std::string_view text, std::string_view role)
    : text_(trim(text)), test_(parse(text_, role)) {}

std::vector<PathPattern> Predicate::patterns() const {
  const auto* comparison = std::get_if<Comparison>(&test_);
  return comparison ? comparison->quantity.patterns()
                    : std::vector{std::get<Containment>(test_).positions.pattern()};
}

const PathPattern* Predicate::counted() const {
  const auto* comparison = std::get_if<Comparison>(&test_);
  return comparison ? comparison->quantity.counted() : nullptr;
}

std::optional<std::string> Predicate::ambiguity() const {
  const auto* comparison = std::get_if<Comparison>(&test_);
  return comparison ? comparison->quantity.ambiguity() : std::nullopt;
}

Predicate::Verdict Predicate::evaluate(const Registry& registry) {
  const auto verdictOn = [](const auto& items, auto passes) {
    if (items.empty()) {
      return Verdict::NoMatch;
    }
    return std::ranges::all_of(items, passes) ? Verdict::True : Verdict::False;
  };
  if (auto* within = std::get_if<Containment>(&test_)) {
    return verdictOn(within->positions.read(registry),
                     [&](const auto& one) { return isInside(within->box, one.position); });
  }
  auto& compared = std::get<Comparison>(test_);
  const auto samples = compared.quantity.read(registry);
  if (samples.empty() && compared.quantity.kind() == Quantity::Kind::Distance) {
    return Verdict::False;
  }
  return verdictOn(samples, [&](const auto& one) { return compared.allowed.contains(one.value); });
}

std::string Predicate::describe(const Registry& registry) {
  if (auto* within = std::get_if<Containment>(&test_)) {
    for (const auto& [entity, at] : within->positions.read(registry)) {
      if (!isInside(within->box, at)) {
        return fmt::format("{} is at {},{},{}", pathOf(registry, entity), at.x, at.y, at.z);
      }
    }
    return "no entity matches";
  }
  auto& [quantity, allowed] = std::get<Comparison>(test_);
  for (const auto& [value, entity] : quantity.read(registry)) {
    if (!allowed.contains(value)) {
      const std::string whose = entity == EntityId::None ? "" : " of " + pathOf(registry, entity);
      return fmt::format("the {}{} is {}", wordFor(quantity.kind()), whose, value);
    }
  }
  return quantity.explainAbsence(registry);
}

}  // namespace worldc::sim
