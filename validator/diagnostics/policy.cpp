#include "worldc/validator/diagnostics/policy.h"

#include <vector>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

constexpr std::string_view kAllWarnings = "warnings";

[[noreturn]] void refuseUnknownCode(std::string_view name) {
  std::vector<std::string_view> names{kAllWarnings};
  for (const CodeInfo& info : allCodes()) {
    names.push_back(info.name);
  }
  const auto nearest = nearestWord(name, names);
  throw Failure(fmt::format(
      "{} is not a code; {}", quote(name),
      nearest ? fmt::format("did you mean '{}'?", *nearest) : "worldc-codes(7) lists them"));
}

}  // namespace

void Policy::setLevel(std::string_view name, Level level) {
  if (name == kAllWarnings) {
    warnings_ = level;
    return;
  }
  const std::optional<Code> code = codeNamed(name);
  if (!code) {
    refuseUnknownCode(name);
  }
  if (level != Level::Deny && infoOf(*code).grade == Grade::Fatal) {
    throw Failure(fmt::format("'{}' cannot be lowered: it leaves no world to build", name));
  }
  levels_[*code] = level;
}

Level Policy::levelOf(Code code, Reach reach) const {
  if (const auto chosen = levels_.find(code); chosen != levels_.end()) {
    return chosen->second;
  }
  const Grade mildestError = strict_ ? Grade::Irregular : Grade::Error;
  return reach == Reach::Used && infoOf(code).grade >= mildestError ? Level::Deny : warnings_;
}

std::optional<Severity> Policy::severityOf(Code code, Reach reach) const {
  switch (levelOf(code, reach)) {
    case Level::Allow: return std::nullopt;
    case Level::Warn: return Severity::Warning;
    case Level::Deny: break;
  }
  return Severity::Error;
}

}  // namespace worldc
