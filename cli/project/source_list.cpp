#include "worldc/cli/project/source_list.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "worldc/cli/activity.h"
#include "worldc/cli/report.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/format/support/failure.h"

namespace worldc::cli {

void PathArguments::declare(const Arguments& arguments) {
  arguments.positionals("PATH", "Files and folders; - is standard input", paths);
  arguments.flag("--force-exclude", "Pass over named files too, if excluded or not a world",
                 [this] { forceExclude = true; });
}

SourceList::SourceList(const PathArguments& arguments, const SourceFlags& flags)
    : arguments_(arguments),
      threads_(flags.jobs),
      files_(flags.files),
      projects_(flags.options, files_) {
  for (const std::string& path : arguments.paths) {
    if (files_->status(path).type == FileType::Folder) {
      addFolder(path);
    } else if (SourceFile source = SourceFile::named(path, Goal::Check, files_);
               !arguments.forceExclude || path == "-" || !projects_.excludesOnTheWay(source.file)) {
      add(std::move(source), nullptr);
    }
  }
  if (flags.options.sourcePath && entries_.size() > 1) {
    throw Failure("--source-path names the home of one file, but there are several");
  }
}

void SourceList::addFolder(const std::string& folder) {
  bool whole = true;
  const auto excluded = [&](const std::filesystem::path& path) {
    const bool passedOver = projects_.excludes(path);
    whole = whole && !passedOver;
    return passedOver;
  };
  for (const std::filesystem::path& file : findSources(*files_, folder, excluded)) {
    whole = add({.file = file, .request = {.goal = Goal::Check}}, &folder) && whole;
  }
  if (whole) {
    searchedFolders_.push_back(&folder);
  }
}

bool SourceList::add(SourceFile source, const std::string* folder) {
  if (arguments_.paths.size() > 1 &&
      !seen_.emplace(files_->realPath(source.file), source.request.fragment).second) {
    return false;
  }
  Project& project = projects_.of(source.file);
  entries_.push_back({std::move(source), &project, folder});
  return true;
}

void SourceList::forEach(const std::function<void(Entry&, std::size_t)>& work) {
  Activity activity("checking", entries_.size());
  parallelFor(entries_.size(), threads_, [&](std::size_t index) {
    Entry& entry = entries_[index];
    try {
      if (entry.trouble.empty()) {
        work(entry, index);
      }
    } catch (const Failure& failure) {
      entry.trouble = failure.what();
    }
    activity.finishStep();
  });
}

CheckedSources SourceList::check() {
  std::vector<std::optional<std::vector<Diagnostic>>> found(entries_.size());
  forEach([&](Entry& entry, std::size_t index) {
    // Only a large file starts threads of its own, and it would otherwise finish last alone.
    Compilation compilation = entry.project->compiler.compile(entry.source, threads_);
    const bool sifted = entry.folder != nullptr || arguments_.forceExclude;
    if (compilation.recognised || !sifted || !hasCommonSuffix(entry.source.file)) {
      found[index] = std::move(compilation.diagnostics);
    }
  });

  CheckedSources checked;
  std::set<const std::string*> fruitful;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const Entry& entry = entries_[index];
    if (found[index]) {
      checked.files.push_back(nameInFindings(entry.source.file, entry.project->compiler.options()));
      std::ranges::move(*found[index], std::back_inserter(checked.diagnostics));
    } else if (!entry.trouble.empty()) {
      checked.troubles.push_back(entry.trouble);
    } else {
      continue;
    }
    fruitful.insert(entry.folder);
  }
  for (const std::string* folder : searchedFolders_) {
    if (!fruitful.contains(folder)) {
      checked.troubles.push_back(fmt::format("'{}' holds no source of a world", *folder));
    }
  }
  removeRepeats(checked.diagnostics);
  return checked;
}

}  // namespace worldc::cli
