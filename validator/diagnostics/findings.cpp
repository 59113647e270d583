#include "worldc/validator/diagnostics/findings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "worldc/format/support/numbers.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/line_index.h"
#include "worldc/validator/xml/owners.h"

namespace worldc {

Findings::FileRules& Findings::rulesFor(const Source& source) {
  const auto known = files_.find(&source);
  return known != files_.end()
             ? known->second
             : files_
                   .emplace(&source, FileRules{policy_.forFile(source.name), Suppressions(source)})
                   .first->second;
}

void Findings::report(Finding finding) {
  FileRules& rules = rulesFor(*finding.place.source);
  if (rules.suppressions.use(finding.code, finding.place.offset)) {
    return;
  }
  if (const auto severity = rules.policy.severityOf(finding.code, std::max(finding.reach, assumed_),
                                                    finding.breaks)) {
    hasErrors_ = hasErrors_ || severity == Severity::Error;
    reported_.push_back({std::move(finding), *severity});
  }
}

void Findings::reportBadSuppressions(const Source& source) {
  for (const Suppressions::Fault& fault : rulesFor(source).suppressions.faults()) {
    report({Code::BadSuppression, fault.place, fault.message, fault.help});
  }
}

void Findings::reportUnusedSuppressions(const Source& source) {
  // A fatal finding may have cut short the rule that a comment is meant for.
  if (std::ranges::any_of(reported_, [](const Graded& graded) {
        return infoOf(graded.finding.code).grade == Grade::Fatal;
      })) {
    return;
  }
  for (const Place& name : rulesFor(source).suppressions.unused()) {
    const bool unchecked =
        name.text().starts_with(wordFor(Player::Webverse)) && targetOf(source) != Player::Webverse;
    if (!unchecked) {
      report({Code::UnusedSuppression, name,
              fmt::format("there is no {} to suppress here", quote(name.text())),
              "remove it from the comment"});
    }
  }
}

std::vector<Diagnostic> Findings::diagnostics() const {
  const auto identity = [](const Graded* graded) {
    const Finding& finding = graded->finding;
    return std::tie(finding.place.source->name, finding.place.offset, finding.code,
                    finding.message);
  };
  std::vector<const Graded*> sorted;
  sorted.reserve(reported_.size());
  for (const Graded& graded : reported_) {
    sorted.push_back(&graded);
  }
  std::stable_sort(sorted.begin(), sorted.end(), [&](const Graded* a, const Graded* b) {
    return identity(a) == identity(b) ? a->severity > b->severity : identity(a) < identity(b);
  });
  sorted.erase(std::ranges::unique(sorted, {}, identity).begin(), sorted.end());

  std::map<const Source*, LineIndex> indexes;
  const auto locate = [&](const Place& place) {
    return indexes.try_emplace(place.source, *place.source).first->second.locate(place);
  };
  std::map<const Source*, xml::OwnerFinder> owners;
  std::vector<Diagnostic> diagnostics;
  for (const Graded* graded : sorted) {
    const Finding& finding = graded->finding;
    Diagnostic& diagnostic = diagnostics.emplace_back(Diagnostic{
        finding.code, graded->severity, finding.message, finding.help, locate(finding.place)});
    for (const RelatedPlace& related : finding.related) {
      diagnostic.related.push_back({locate(related.place), related.message});
    }
    for (const auto& [place, text] : finding.fix) {
      diagnostic.fix.push_back({place.offset, place.length, text, locate(place)});
    }
    const Source* source = finding.place.source;
    diagnostic.owner =
        owners.try_emplace(source, source->text).first->second.ownerAt(finding.place.offset);
  }
  return diagnostics;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  const auto nearest = nearestWord(word, candidates);
  return nearest ? fmt::format("did you mean {}?", quote(*nearest)) : "";
}

std::string vocabularyHelp(std::string_view word, std::span<const std::string_view> vocabulary) {
  constexpr std::size_t kLongestList = 12;
  std::string guess = didYouMean(word, vocabulary);
  if (vocabulary.empty() || vocabulary.size() > kLongestList) {
    return guess;
  }
  const std::string choices = listWords(vocabulary);
  return guess.empty() ? "expected " + choices : fmt::format("{} (expected {})", guess, choices);
}

std::string andMore(std::size_t count) {
  return count > 1 ? fmt::format(" (and {} more like it)", count - 1) : "";
}

std::string namedTimes(std::size_t count) {
  return count > 1 ? fmt::format(" (named {} times)", count) : "";
}

std::size_t foldedCountOf(std::string_view message) {
  const std::string_view remark = message.substr(std::min(message.rfind(" ("), message.size()));
  const std::vector<std::string_view> parts = splitWords(remark);
  const std::size_t number = parts.size() > 1 ? parseNumber<std::size_t>(parts[1]).value_or(0) : 0;
  if (number > 0 && remark.starts_with(andMore(number + 1))) {
    return number + 1;
  }
  return number > 1 && remark.starts_with(namedTimes(number)) ? number : 1;
}

}  // namespace worldc
