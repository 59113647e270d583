#include "worldc/validator/script/unit.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

namespace worldc::script {

Place CodeText::placeOf(js::Span span) const {
  return outer_ ? outer_->placeOf(decoded_.spanOf(span.offset, span.length))
                : placeWithin(*source_, text_.substr(span.offset, span.length));
}

CodeText CodeText::withPlaceholders(std::string_view replacement) const {
  syntax::DecodedText replaced;
  std::size_t offset = 0;
  for (const std::string_view part : split(text_, '?')) {
    if (offset > 0) {
      replaced.append(replacement, {offset - 1, 1});
    }
    replaced.append(part, {offset, part.size()});
    offset += part.size() + 1;
  }
  return {*this, std::move(replaced)};
}

void Report::add(const Unit& unit, Finding finding, Certainty certainty) {
  const Unit& script = unit.outermost();
  if (certainty == Certainty::Certain && script.origin != Origin::IgnoredHandler) {
    finding.breaks = Player::Webverse;
  }
  entries_.push_back({&script, std::move(finding)});
}

void Report::add(Report other) { std::ranges::move(other.entries_, std::back_inserter(entries_)); }

void Report::foldInto(Findings& findings) && {
  std::ranges::stable_sort(entries_, {},
                           [](const Entry& entry) { return entry.finding.place.offset; });
  std::map<std::tuple<const Unit*, Code, std::string_view>, Finding*> firsts;
  std::vector<Finding*> folded;
  for (auto& [script, finding] : entries_) {
    if (findings.suppresses(finding)) {
      continue;
    }
    // The same token may be unexpected for unlike reasons.
    const bool folds = finding.code != Code::ScriptSyntax;
    const auto [first, isFirst] =
        firsts.try_emplace({script, finding.code, finding.place.text()}, &finding);
    if (isFirst || !folds) {
      folded.push_back(&finding);
    } else if (first->second->place.offset != finding.place.offset) {
      ++first->second->count;
      first->second->breaks = std::max(first->second->breaks, finding.breaks);
    }
  }
  for (Finding* finding : folded) {
    findings.report(std::move(*finding));
  }
}

}  // namespace worldc::script
