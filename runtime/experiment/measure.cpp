#include "worldc/runtime/experiment/measure.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::sim {

Measure::Measure(std::string_view text) : text_(text) {
  const auto refusal = [&](std::string_view reason) {
    return Failure(fmt::format("cannot read the measure {}: {}", quote(text), reason));
  };
  // A test has an `=` of its own, but only inside the parentheses.
  const std::size_t equals = text.substr(0, text.find('(')).find('=');
  if (equals == std::string_view::npos || trim(text.substr(0, equals)).empty()) {
    throw refusal("start with a name, as in 'gap=max(distance(dog, shepherd))'");
  }
  name_ = trim(text.substr(0, equals));
  const CallText call(text.substr(equals + 1));
  const std::optional<Statistic> statistic = meaningOf<Statistic>(call.function);
  if (!statistic || call.argument.empty()) {
    throw refusal("after the name, write min(...), max(...), mean(...), final(...) or first(TEST)");
  }
  statistic_ = *statistic;
  std::string_view leftOver = call.rest;
  if (statistic_ == Statistic::First) {
    test_.emplace(call.argument);
  } else {
    const CallText inner(call.argument);
    quantity_ = Quantity::parse(inner);
    leftOver = inner.rest.empty() ? leftOver : inner.rest;
  }
  if (!test_ && !quantity_) {
    throw refusal(
        fmt::format("{} takes count(PATTERN), distance(A, B), x(PATTERN), y(PATTERN) or z(PATTERN)",
                    call.function));
  }
  if (!leftOver.empty()) {
    throw refusal(fmt::format("{} is left over", quote(leftOver)));
  }
}

std::vector<PathPattern> Measure::patterns() const {
  return test_ ? test_->patterns() : quantity_->patterns();
}

void Measure::observe(const Registry& registry, const Clock& clock, bool last) {
  if (test_) {
    if (samples_ == 0 && test_->holds(registry)) {
      add(static_cast<double>(clock.tick) / clock.rate);
    }
  } else if (last || statistic_ != Statistic::Final) {
    for (const Quantity::Sample& sample : quantity_->read(registry)) {
      add(sample.value);
    }
  }
}

void Measure::add(double sample) {
  if (samples_++ == 0) {
    total_ = sample;
  } else if (statistic_ == Statistic::Min) {
    total_ = std::min(total_, sample);
  } else if (statistic_ == Statistic::Max) {
    total_ = std::max(total_, sample);
  } else {
    total_ += sample;
  }
}

std::optional<double> Measure::value() const {
  if (samples_ == 0 || !std::isfinite(total_)) {
    return std::nullopt;
  }
  const bool isSum = statistic_ == Statistic::Mean || statistic_ == Statistic::Final;
  return isSum ? total_ / static_cast<double>(samples_) : total_;
}

}  // namespace worldc::sim
