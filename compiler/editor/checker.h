#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "worldc/compiler/editor/session.h"

namespace worldc::editor {

/// A finding as an editor shows it.
struct Problem {
  struct Related {
    FileRange place;
    std::string message;

    bool operator==(const Related&) const = default;
  };

  Range range;
  std::optional<Code> code;  ///< None if the file could not be checked.
  Severity severity = Severity::Error;
  std::string message;
  std::string help;
  std::vector<Related> related;
  std::vector<TextEdit> fix;

  bool operator==(const Problem&) const = default;
};

/// By real path.
using Problems = std::map<Path, std::vector<Problem>>;

/// Keeps the findings of the open documents up to date, and what makes the next check quick.
class Checker {
 public:
  explicit Checker(const Session& session);
  ~Checker();

  /// Call these when the text of a document has changed, and when one was opened or closed.
  void noteEdit(const Path& real);
  void noteOpenOrClose(const Path& real);
  /// Whether any file that a check has looked at, or looked for, has changed since.
  bool pollDisk();

  /// Checks what is out of date, and gives up between two worlds once it is `interrupted`.
  /// Returns whether it finished.
  bool update(const std::function<bool()>& interrupted);

  /// As of the last update that finished.
  const Problems& problems() const { return problems_; }

 private:
  struct Caches;

  /// What was found for one open document, in any file.
  struct Result {
    std::vector<Diagnostic> diagnostics;
    std::string failure;
  };

  void restart();
  void invalidateAll();
  void layDocumentsOverDisk(const Path& except);
  /// Nothing if it was interrupted.
  std::optional<Result> checkDocument(const Path& real, const std::function<bool()>& interrupted);
  std::vector<Diagnostic> checkWorld(const Path& file, const std::optional<Path>& scenario = {});
  std::vector<Diagnostic> checkScenario(const Path& real);
  const std::vector<Path>& worldsListing(const Path& script);
  void collectProblems();

  const Session& session_;
  std::unique_ptr<Caches> caches_;
  std::set<Path> outdated_;
  std::map<Path, Result> results_;
  bool collected_ = true;
  Problems problems_;
};

}  // namespace worldc::editor
