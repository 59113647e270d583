#include "worldc/runtime/experiment/expectation.h"

namespace worldc::sim {

std::optional<Violation> Expectation::check(const Registry& registry, std::uint64_t tick,
                                            bool last) {
  if (violated_ || (when_ == When::AtEnd && !last)) {
    return std::nullopt;
  }
  const Predicate::Verdict verdict = test_.evaluate(registry);
  everMatched_ = everMatched_ || verdict != Predicate::Verdict::NoMatch;
  // Copies come and go, but a pattern that never matches is a slip and must not pass.
  violated_ = verdict == Predicate::Verdict::False || (last && !everMatched_);
  return violated_ ? std::optional(Violation{test_.text(), tick, test_.describe(registry)})
                   : std::nullopt;
}

}  // namespace worldc::sim
