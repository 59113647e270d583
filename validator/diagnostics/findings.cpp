#include "worldc/validator/diagnostics/findings.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "worldc/format/support/large_buffers.h"
#include "worldc/format/support/parallel.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/diagnostics/line_index.h"

namespace worldc {
namespace {

/// As it is written.
std::string_view authoredNameOf(const Source& source, const syntax::Element& element) {
  for (const std::string_view key : words("tag", "id", "name")) {
    if (const syntax::Attribute* attribute = element.attribute(key)) {
      return placeWithin(source, attribute->value()).text();
    }
  }
  return {};
}

/// Baselines record the result, so the bound on the search has to stay.
std::string_view ownerOf(const Place& place) {
  constexpr std::size_t kMostAncestorsSearched = 16;
  const syntax::Element* element = place.source->tree.elementAt(place.offset);
  std::size_t left = kMostAncestorsSearched;
  left += element && place.offset < element->contentOffset() ? 1 : 0;
  std::string_view name;
  for (; element && name.empty() && left > 0; element = element->parent(), --left) {
    name = authoredNameOf(*place.source, *element);
  }
  return name;
}

std::string remarkOnCount(const Finding& finding) {
  const bool ofFile = finding.code == Code::MissingResource || finding.code == Code::OutsideRoot;
  return ofFile ? fmt::format(" (named {} times)", finding.count)
                : fmt::format(" (and {} more like it)", finding.count - 1);
}

Diagnostic diagnosticOf(Finding finding, Severity severity,
                        const std::map<const Source*, LineIndex>& indexes) {
  if (finding.count > 1) {
    finding.message += remarkOnCount(finding);
  }
  const LineIndex& lines = indexes.at(finding.place.source);
  Diagnostic diagnostic{.code = finding.code,
                        .severity = severity,
                        .message = std::move(finding.message),
                        .help = std::move(finding.help),
                        .location = lines.locate(finding.place),
                        .owner = std::string(ownerOf(finding.place)),
                        .count = finding.count};
  for (auto& [place, message] : finding.related) {
    diagnostic.related.push_back({indexes.at(place.source).locate(place), std::move(message)});
  }
  diagnostic.fix.reserve(finding.fix.size());
  for (auto& [place, text] : finding.fix) {
    diagnostic.fix.push_back({place.offset, place.length, std::move(text), lines.regionOf(place)});
  }
  return diagnostic;
}

}  // namespace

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

void Findings::reportAll(Faults faults) {
  for (Finding& fault : faults) {
    report(std::move(fault));
  }
}

void Findings::reportBadSuppressions(const Source& source) {
  for (const Suppressions::Fault& fault : rulesFor(source).suppressions.faults()) {
    report({Code::BadSuppression, fault.place, fault.message, fault.help});
  }
}

void Findings::reportUnusedSuppressions(const Source& source) {
  // A fatal finding may have cut short the rule that a comment is meant for.
  if (hasErrors_ && std::ranges::any_of(reported_, [](const Graded& graded) {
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

std::vector<Diagnostic> Findings::takeDiagnostics(unsigned threads) {
  const auto order = [](const Graded* first, const Graded* second) {
    const Finding& a = first->finding;
    const Finding& b = second->finding;
    const auto ofFiles = a.place.source == b.place.source
                             ? std::strong_ordering::equal
                             : a.place.source->name <=> b.place.source->name;
    return std::is_neq(ofFiles) ? ofFiles
                                : std::tie(a.place.offset, a.code, a.message, a.count) <=>
                                      std::tie(b.place.offset, b.code, b.message, b.count);
  };
  std::vector<Graded*> sorted;
  std::map<const Source*, LineIndex> indexes;
  for (Graded& graded : reported_) {
    sorted.push_back(&graded);
    indexes.try_emplace(graded.finding.place.source, *graded.finding.place.source, threads);
    for (const RelatedPlace& related : graded.finding.related) {
      indexes.try_emplace(related.place.source, *related.place.source, threads);
    }
  }
  std::stable_sort(sorted.begin(), sorted.end(), [&](const Graded* a, const Graded* b) {
    const std::strong_ordering relation = order(a, b);
    return std::is_eq(relation) ? a->severity > b->severity : std::is_lt(relation);
  });
  const auto same = [&](const Graded* a, const Graded* b) { return std::is_eq(order(a, b)); };
  sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());

  constexpr std::size_t kPerTask = 1024;
  std::vector<Diagnostic> diagnostics;
  reserveLarge(diagnostics, sorted.size());
  prefault(diagnostics.data(), sorted.size() * sizeof(Diagnostic), threads);
  diagnostics.resize(sorted.size());
  parallelForRanges(sorted.size(), kPerTask, threads, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      diagnostics[i] = diagnosticOf(std::move(sorted[i]->finding), sorted[i]->severity, indexes);
    }
  });
  reported_.clear();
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

}  // namespace worldc
