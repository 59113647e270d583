#include "worldc/compiler/project/source_list.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "worldc/compiler/files/find_sources.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/parallel.h"

namespace worldc {
namespace {

/// Keeps the most severe of each finding that several inputs have in a library that they share.
void removeRepeats(std::vector<Diagnostic>& diagnostics) {
  std::map<std::tuple<std::string, std::size_t, std::size_t, std::string>, std::size_t> positions;
  std::vector<Diagnostic> distinct;
  for (Diagnostic& diagnostic : diagnostics) {
    const Location& at = diagnostic.location;
    const auto [known, added] =
        positions.try_emplace({at.file, at.line, at.column, diagnostic.message}, distinct.size());
    if (added) {
      distinct.push_back(std::move(diagnostic));
    } else if (diagnostic.severity > distinct[known->second].severity) {
      distinct[known->second] = std::move(diagnostic);
    }
  }
  diagnostics = std::move(distinct);
}

}  // namespace

CheckedSources mergeGroups(CheckedGroups groups) {
  if (groups.size() == 1) {
    return std::move(groups.begin()->second);
  }
  CheckedSources all;
  for (auto& [baseline, group] : groups) {
    std::ranges::move(group.files, std::back_inserter(all.files));
    std::ranges::move(group.diagnostics, std::back_inserter(all.diagnostics));
    std::ranges::move(group.failures, std::back_inserter(all.failures));
  }
  removeRepeats(all.diagnostics);
  return all;
}

SourceList::SourceList(SourceSelection selection, const CompileOptions& flags,
                       std::shared_ptr<FileSystem> files, unsigned threads)
    : selection_(std::move(selection)),
      threads_(threads),
      files_(std::move(files)),
      projects_(flags, files_) {
  for (const std::string& path : selection_.paths) {
    addPath(path, flags);
  }
  if (flags.sourcePath && entries_.size() > 1) {
    throw Failure("--source-path applies to one file, but there are several");
  }
}

void SourceList::addPath(const std::string& path, const CompileOptions& flags) {
  SourceFile source = SourceFile::named(path, Goal::Check, files_);
  try {
    refuseEscapingLinks(source.file, flags, *files_);
  } catch (const Failure& refusal) {
    // A search skips links too.
    if (!selection_.forceExclude || flags.scenario || flags.sourcePath) {
      refusals_.emplace_back(refusal.what());
    }
    return;
  }
  if (files_->status(path).type == FileType::Folder) {
    addFolder(path);
  } else if (!selection_.forceExclude || path == "-" ||
             !projects_.excludesPathOrParent(source.file)) {
    add(std::move(source), nullptr);
  }
}

void SourceList::addFolder(const std::string& folder) {
  bool whole = true;
  const auto excluded = [&](const std::filesystem::path& path) {
    const bool skipped = projects_.excludes(path);
    whole = whole && !skipped;
    return skipped;
  };
  for (const std::filesystem::path& file : findSources(*files_, folder, excluded)) {
    whole = add({.file = file, .request = {.goal = Goal::Check}}, &folder) && whole;
  }
  if (whole) {
    searchedFolders_.push_back(&folder);
  }
}

bool SourceList::add(SourceFile source, const std::string* folder) {
  if (selection_.paths.size() > 1 &&
      !seen_.emplace(files_->realPath(source.file), source.request.fragment).second) {
    return false;
  }
  Project& project = projects_.of(source.file);
  entries_.push_back({std::move(source), &project, folder});
  return true;
}

void SourceList::forEach(const Work& work, const Progress& progress) {
  parallelFor(entries_.size(), threads_, [&](std::size_t index) {
    Entry& entry = entries_[index];
    try {
      if (entry.failure.empty()) {
        work(entry, index);
      }
    } catch (const Failure& failure) {
      entry.failure = failure.what();
    }
    progress();
  });
}

std::filesystem::path SourceList::baselineOf(const Entry& entry) const {
  const std::optional<Config>& config = entry.project->config;
  return selection_.baseline.empty() && config ? config->baseline : selection_.baseline;
}

CheckedGroups SourceList::check(const Progress& progress) {
  std::vector<std::optional<std::vector<Diagnostic>>> found(entries_.size());
  const auto checkEntry = [&](Entry& entry, std::size_t index) {
    // Only a large file starts threads of its own, and it would otherwise finish last alone.
    Compilation compilation = entry.project->compiler.compile(entry.source, threads_);
    const bool filtered = entry.folder != nullptr || selection_.forceExclude;
    if (compilation.recognised || !filtered || !hasCommonSuffix(entry.source.file)) {
      found[index] = std::move(compilation.diagnostics);
    }
  };
  forEach(checkEntry, progress);

  CheckedGroups groups;
  std::vector<std::string>& failures = groups[selection_.baseline].failures = refusals_;
  std::set<const std::string*> foldersWithSources;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    if (found[index]) {
      CheckedSources& checked = groups[baselineOf(entry)];
      checked.files.push_back(nameInFindings(entry.source.file, entry.project->compiler.options()));
      if (checked.diagnostics.empty()) {
        checked.diagnostics = std::move(*found[index]);
      } else {
        std::ranges::move(*found[index], std::back_inserter(checked.diagnostics));
      }
    } else if (!entry.failure.empty()) {
      failures.push_back(entry.failure);
    } else {
      continue;
    }
    foldersWithSources.insert(entry.folder);
  }
  for (const std::string* folder : searchedFolders_) {
    if (!foldersWithSources.contains(folder)) {
      failures.push_back(fmt::format("'{}' contains no VEML or XML3D source", *folder));
    }
  }
  for (auto& [baseline, checked] : groups) {
    if (checked.files.size() > 1) {
      removeRepeats(checked.diagnostics);
    }
  }
  return groups;
}

}  // namespace worldc
