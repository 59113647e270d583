#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "worldc/cli/project/projects.h"
#include "worldc/cli/source_flags.h"

namespace worldc::cli {

/// The arguments of a command that takes files and folders.
struct PathArguments {
  std::vector<std::string> paths;
  bool forceExclude = false;  ///< Named files are sifted as those in a folder are.

  void declare(const Arguments& arguments);
};

struct CheckedSources {
  std::vector<std::string> files;  ///< As findings name them.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> troubles;
};

/// The sources that some arguments stand for: each once, in the order of the arguments.
class SourceList {
 public:
  struct Entry {
    SourceFile source;
    Project* project;
    const std::string* folder;  ///< The argument that it was found in, if it was not named.
    std::string trouble;        ///< Why it could not be read or written.
  };

  /// Throws `Failure` if a folder cannot be listed, or a `worldc.toml` is faulty.
  SourceList(const PathArguments& arguments, const SourceFlags& flags);

  std::span<const Entry> entries() const { return entries_; }

  /// Runs in parallel. A `Failure` becomes that entry's trouble, and later work passes over it.
  void forEach(const std::function<void(Entry&, std::size_t index)>& work);

  CheckedSources check();

 private:
  void addFolder(const std::string& folder);
  bool add(SourceFile source, const std::string* folder);

  const PathArguments& arguments_;
  unsigned threads_;
  std::shared_ptr<FileSystem> files_;
  Projects projects_;
  std::vector<Entry> entries_;
  std::set<std::pair<std::filesystem::path, std::string>> seen_;
  /// Those that must hold a source: no file of theirs was excluded, or listed before.
  std::vector<const std::string*> searchedFolders_;
};

}  // namespace worldc::cli
