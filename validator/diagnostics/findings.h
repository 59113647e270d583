#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"
#include "worldc/validator/diagnostics/policy.h"
#include "worldc/validator/diagnostics/suppressions.h"
#include "worldc/validator/source.h"

namespace worldc {

struct RelatedPlace {
  Place place;
  std::string message;
};

/// A fault as a rule sees it. Messages start in lower case and have no full stop.
struct Finding {
  Code code;
  Place place;
  std::string message;
  std::string help;
  std::vector<RelatedPlace> related;
  Reach reach = Reach::Used;
  /// The player that refuses the file for it, drops an entity or loses its text.
  Player breaks = Player::None;
  /// A repair that cannot be other than what the author meant. Its steps do not overlap.
  std::vector<Replacement> fix;
  std::size_t count = 1;  ///< Of the like faults that it stands for; `place` is that of the first.

  Finding repeated(std::size_t times) && {
    count = times;
    return std::move(*this);
  }

  Finding breaking(Player player) && {
    breaks = player;
    return std::move(*this);
  }
  Finding fixedBy(std::vector<Replacement> steps) && {
    fix = std::move(steps);
    return std::move(*this);
  }
};

/// Findings that are yet to be reported, as only their reader's caller knows whether they matter.
using Faults = std::vector<Finding>;

/// Collects the findings of one compilation, on one thread. Their sources must outlive it, and
/// must be parsed first if they ever are.
class Findings {
 public:
  explicit Findings(const Policy& policy) : policy_(policy) {}

  void report(Finding finding);
  void reportAll(Faults faults);

  /// From now on, every finding has at most this reach.
  void assume(Reach reach) { assumed_ = reach; }

  /// The player that the source is checked for.
  Player targetOf(const Source& source) { return rulesFor(source).policy.target(); }

  void addSuppressions(const Source& source,
                       std::span<const Suppressions::ScriptComment> comments) {
    rulesFor(source).suppressions.add(comments);
  }
  /// Whether a comment silences the finding. That comment then counts as used.
  bool suppresses(const Finding& finding) {
    return rulesFor(*finding.place.source).suppressions.use(finding.code, finding.place.offset);
  }

  /// Reports the source's comments to worldc that are faulty. Once all of the source has been
  /// judged, those that suppressed nothing are too.
  void reportBadSuppressions(const Source& source);
  void reportUnusedSuppressions(const Source& source);

  bool hasErrors() const { return hasErrors_; }

  /// In order of file and place. A finding reported again, word for word, appears once.
  std::vector<Diagnostic> takeDiagnostics(unsigned threads = 1);

 private:
  struct Graded {
    Finding finding;
    Severity severity;
  };

  struct FileRules {
    Policy policy;
    Suppressions suppressions;
  };

  FileRules& rulesFor(const Source& source);

  const Policy& policy_;
  std::map<const Source*, FileRules> files_;
  std::deque<Graded> reported_;
  bool hasErrors_ = false;
  Reach assumed_ = Reach::Used;
};

/// "did you mean 'x'?" if a candidate is near, else nothing.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

/// `didYouMean`, followed by the whole vocabulary if it is short.
std::string vocabularyHelp(std::string_view word, std::span<const std::string_view> vocabulary);

}  // namespace worldc
