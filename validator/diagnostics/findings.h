#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/diagnostic.h"
#include "worldc/validator/diagnostics/policy.h"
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
};

/// Collects the findings of one compilation, on one thread. Their sources must outlive it.
class Findings {
 public:
  explicit Findings(const Policy& policy) : policy_(policy) {}

  void report(Finding finding);

  /// From now on, every finding has at most this reach.
  void assume(Reach reach) { assumed_ = reach; }

  bool hasErrors() const { return hasErrors_; }

  /// In order of file and place. A finding reported again, word for word, appears once.
  std::vector<Diagnostic> diagnostics() const;

 private:
  struct Graded {
    Finding finding;
    Severity severity;
  };

  const Policy& policy_;
  std::vector<Graded> reported_;
  bool hasErrors_ = false;
  Reach assumed_ = Reach::Used;
};

/// "did you mean 'x'?" if a candidate is near, else nothing.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

/// `didYouMean`, followed by the whole vocabulary if it is short.
std::string vocabularyHelp(std::string_view word, std::span<const std::string_view> vocabulary);

/// " (and 3 more like it)" for a fault that occurs `count` times, or nothing for one.
std::string andMore(std::size_t count);

}  // namespace worldc
