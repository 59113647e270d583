#include "worldc/validator/diagnostics/policy.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/failure.h"

namespace worldc {
namespace {

std::optional<Severity> severityAt(Level level) {
  switch (level) {
    case Level::Allow: return std::nullopt;
    case Level::Warn: return Severity::Warning;
    case Level::Deny: break;
  }
  return Severity::Error;
}

}  // namespace

void Policy::setLevel(std::string_view name, Level level) {
  if (name == kAllWarnings) {
    own_.warnings = level;
    return;
  }
  const std::optional<Code> code = codeNamed(name);
  if (!code) {
    throw Failure(describeUnknownCode(name));
  }
  if (level != Level::Deny && infoOf(*code).grade == Grade::Fatal) {
    throw Failure(
        fmt::format("'{}' cannot be lowered: it prevents the world from being built", name));
  }
  own_.levels[*code] = level;
}

void Policy::overlay(const Policy& stronger, const FileTest& covers) {
  overlays_.emplace_back(stronger.own_).covers = covers;
  overlays_.insert(overlays_.end(), stronger.overlays_.begin(), stronger.overlays_.end());
}

Policy Policy::forFile(const std::string& name) const {
  Policy flat;
  Layer& sum = flat.own_ = own_;
  for (const Layer& layer : overlays_) {
    if (layer.covers && !layer.covers(name)) {
      continue;
    }
    // A level for all warnings also covers the codes that a weaker layer made warnings.
    for (auto& [code, level] : sum.levels) {
      level = level == Level::Warn ? layer.warnings.value_or(level) : level;
    }
    for (const auto& [code, level] : layer.levels) {
      sum.levels[code] = level;
    }
    sum.warnings = layer.warnings ? layer.warnings : sum.warnings;
    sum.strict = layer.strict ? layer.strict : sum.strict;
    sum.target = layer.target ? layer.target : sum.target;
  }
  return flat;
}

Policy Policy::withoutDenials() const {
  const auto relax = [](Layer& layer) {
    std::erase_if(layer.levels, [](const auto& set) { return set.second == Level::Deny; });
    if (layer.warnings == Level::Deny) {
      layer.warnings.reset();
    }
    layer.strict.reset();
    layer.target.reset();
  };
  Policy relaxed = *this;
  relax(relaxed.own_);
  std::ranges::for_each(relaxed.overlays_, relax);
  return relaxed;
}

std::optional<Severity> Policy::severityOf(Code code, Reach reach, Player breaks) const {
  if (const auto chosen = own_.levels.find(code); chosen != own_.levels.end()) {
    return severityAt(chosen->second);
  }
  const Grade grade = infoOf(code).grade;
  if (grade == Grade::Note) {
    return Severity::Note;
  }
  const Grade mildestError = own_.strict.value_or(false) ? Grade::Irregular : Grade::Error;
  const bool grave = grade >= mildestError || (breaks != Player::None && breaks == target());
  const bool matters =
      reach == Reach::Used || (reach == Reach::Scripted && target() != Player::None);
  return matters && grave ? Severity::Error : severityAt(own_.warnings.value_or(Level::Warn));
}

}  // namespace worldc
