#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "worldc/compiler/project/projects.h"

namespace worldc {

/// Files and folders to work on.
struct SourceSelection {
  std::vector<std::string> paths;
  bool forceExclude = false;       ///< Named files are filtered as those in a folder are.
  std::filesystem::path baseline;  ///< If not empty, it replaces those of the projects.
};

struct CheckedSources {
  std::vector<std::string> files;  ///< As findings name them.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> failures;
};

/// By the baseline that applies to them, which is the empty path if none does.
using CheckedGroups = std::map<std::filesystem::path, CheckedSources>;

CheckedSources mergeGroups(CheckedGroups groups);

/// The sources that some arguments stand for: each once, in the order of the arguments.
class SourceList {
 public:
  struct Entry {
    SourceFile source;
    Project* project;
    const std::string* folder;  ///< The argument that it was found in, if it was not named.
    std::string failure;        ///< Why it could not be read or written.
  };

  /// Throws `Failure` if a folder cannot be listed, or a `worldc.toml` is faulty.
  SourceList(SourceSelection selection, const CompileOptions& flags,
             std::shared_ptr<FileSystem> files, unsigned threads);

  std::span<const Entry> entries() const { return entries_; }

  using Work = std::function<void(Entry&, std::size_t index)>;
  /// Called, on any thread, as each entry is finished.
  using Progress = std::function<void()>;

  /// Runs in parallel. A `Failure` becomes that entry's failure, and later work skips it.
  void forEach(const Work& work, const Progress& progress);

  CheckedGroups check(const Progress& progress);

 private:
  void addPath(const std::string& path, const CompileOptions& flags);
  void addFolder(const std::string& folder);
  bool add(SourceFile source, const std::string* folder);
  std::filesystem::path baselineOf(const Entry& entry) const;

  const SourceSelection selection_;
  unsigned threads_;
  std::shared_ptr<FileSystem> files_;
  Projects projects_;
  std::vector<Entry> entries_;
  std::vector<std::string> refusals_;  ///< Why some of the arguments are not opened.
  std::set<std::pair<std::filesystem::path, std::string>> seen_;
  /// Those that must hold a source: no file of theirs was excluded, or listed before.
  std::vector<const std::string*> searchedFolders_;
};

}  // namespace worldc
