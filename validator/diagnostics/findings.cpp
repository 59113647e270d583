#include "worldc/validator/diagnostics/findings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/line_index.h"

namespace worldc {

void Findings::report(Finding finding) {
  if (const auto severity = policy_.severityOf(finding.code, std::max(finding.reach, assumed_))) {
    hasErrors_ = hasErrors_ || severity == Severity::Error;
    reported_.push_back({std::move(finding), *severity});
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
  std::vector<Diagnostic> diagnostics;
  for (const Graded* graded : sorted) {
    const Finding& finding = graded->finding;
    diagnostics.push_back(
        {finding.code, graded->severity, finding.message, finding.help, locate(finding.place)});
    for (const RelatedPlace& related : finding.related) {
      diagnostics.back().related.push_back({locate(related.place), related.message});
    }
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

}  // namespace worldc
