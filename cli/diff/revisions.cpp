#include "worldc/cli/diff/revisions.h"

#include <map>

#include <fmt/core.h>

#include "worldc/compiler/files/find_sources.h"
#include "worldc/compiler/files/git_revision.h"
#include "worldc/compiler/project/projects.h"
#include "worldc/compiler/tools/diff/diff.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc::cli {
namespace {

/// The files at one end of the range.
class Checkout {
 public:
  Checkout(std::shared_ptr<Storage> storage, SourceFlags given,
           std::set<std::filesystem::path> ignored = {})
      : flags_(std::move(given)), ignored_(std::move(ignored)) {
    flags_.files = std::make_shared<FileSystem>(FileSystem::kDefaultCacheBytes, std::move(storage));
    flags_.options.embed = false;
    flags_.tolerateMissingFiles();
  }

  const SourceFlags& flags() const { return flags_; }

  FileType typeOf(const std::string& argument) const {
    return flags_.files->status(SourceFile::named(argument, Goal::Build, flags_.files).file).type;
  }

  std::vector<std::filesystem::path> sourcesIn(const std::string& folder) const {
    Projects projects(flags_.options, flags_.files);
    return findSources(*flags_.files, folder, [&](const std::filesystem::path& path) {
      return projects.excludes(path) || ignored_.contains(flags_.files->realPath(path));
    });
  }

  /// What a path is in this version. With no world and no errors, it is nothing.
  struct Version {
    std::optional<LoadedWorld> loaded;
    std::vector<Diagnostic> errors;
    Bytes text;  ///< Kept only if it has errors.
  };

  Version load(const std::string& argument, bool wasNamed) const {
    if (typeOf(argument) != FileType::Regular) {
      return {};
    }
    Inspection found = inspectQuietly(argument, flags_,
                                      {.goal = Goal::Catalogue, .sideOutput = SideOutput::Lines});
    const std::filesystem::path file = SourceFile::named(argument, Goal::Build, flags_.files).file;
    if (found.loaded && !found.loaded->file) {
      embedFilesNearby(*found.loaded, flags_);
      diff::unifyLineEnds(found.loaded->world);
    }
    if (found.loaded || (!found.recognised && !wasNamed && hasCommonSuffix(file))) {
      return {std::move(found.loaded)};
    }
    std::erase_if(found.diagnostics,
                  [](const Diagnostic& one) { return one.severity != Severity::Error; });
    return {{},
            std::move(found.diagnostics),
            flags_.files->read(file, flags_.options.limits.sourceBytes)};
  }

 private:
  SourceFlags flags_;
  std::set<std::filesystem::path> ignored_;
};

/// Whether each was named, by its path.
using WorldPaths = std::map<std::string, bool>;

WorldPaths worldsAmong(std::span<const std::string> paths, const Checkout& before,
                       const Checkout& after) {
  WorldPaths worlds;
  const auto nameOf = [here = std::filesystem::current_path()](const std::filesystem::path& path) {
    return (here / path).lexically_normal().lexically_proximate(here).string();
  };
  for (const std::string& path : paths) {
    if (before.typeOf(path) == FileType::Missing && after.typeOf(path) == FileType::Missing) {
      throw Failure(fmt::format("'{}' is in neither version", path));
    }
    for (const Checkout* checkout : {&before, &after}) {
      if (checkout->typeOf(path) == FileType::Regular) {
        worlds[nameOf(path)] = true;
      } else if (checkout->typeOf(path) == FileType::Folder) {
        for (const std::filesystem::path& source : checkout->sourcesIn(path)) {
          worlds.try_emplace(nameOf(source), false);
        }
      }
    }
  }
  return worlds;
}

void logErrors(const std::string& path, std::string_view version,
               std::span<const Diagnostic> errors, const SourceFlags& flags) {
  if (!errors.empty()) {
    logFindings(errors, flags);
    logError(
        fmt::format("the {} version of '{}' has errors, so it is not compared", version, path));
  }
}

/// Nothing if it has not changed.
std::optional<WorldDiff> compareWorld(const std::string& path, bool wasNamed,
                                      const Checkout& before, const Checkout& after,
                                      WorldComparer& comparer) {
  Checkout::Version old = before.load(path, wasNamed);
  Checkout::Version now = after.load(path, wasNamed);
  if (!old.errors.empty() || !now.errors.empty()) {
    // A draft that was broken before, and has not been touched, is no part of the change.
    if (!wasNamed && old.text && now.text && *old.text == *now.text) {
      return std::nullopt;
    }
    logErrors(path, "old", old.errors, before.flags());
    logErrors(path, "new", now.errors, after.flags());
    return WorldDiff{path, WorldChange::Faulty};
  }
  if (!old.loaded && !now.loaded) {
    return std::nullopt;
  }
  const WorldChange change = !old.loaded   ? WorldChange::Added
                             : !now.loaded ? WorldChange::Removed
                                           : WorldChange::Modified;
  LoadedWorld nothing{.home = path};
  WorldDiff found{path, change,
                  comparer.compare({old.loaded ? *old.loaded : nothing, before.flags()},
                                   {now.loaded ? *now.loaded : nothing, after.flags()})};
  if (change == WorldChange::Modified) {
    return found.changes.empty() ? std::nullopt : std::optional(std::move(found));
  }
  found.changes = {
      diff::changeOfWhole(now.loaded ? diff::ChangeKind::Added : diff::ChangeKind::Removed,
                          (now.loaded ? now : old).loaded.value().world.entities.size())};
  return found;
}

}  // namespace

ExitStatus compareRevisions(const std::string& range, std::span<const std::string> paths,
                            const SourceFlags& flags, WorldComparer& comparer) {
  FileSystem& disk = *flags.files;
  std::filesystem::path folder = disk.realPath(paths.front());
  while (disk.status(folder).type != FileType::Folder) {
    folder = folder.parent_path();
  }
  const RevisionRange revisions = openRevisions(range, folder);
  for (const std::string& path : paths) {
    if (*disk.realPath(path).lexically_relative(revisions.top).begin() == "..") {
      throw Failure(
          fmt::format("'{}' is outside the repository '{}'", path, revisions.top.string()));
    }
  }
  const Checkout before(revisions.before, flags);
  const Checkout after(revisions.after, flags, revisions.ignored);
  std::vector<WorldDiff> worlds;
  for (const auto& [path, wasNamed] : worldsAmong(paths, before, after)) {
    if (std::optional<WorldDiff> found = compareWorld(path, wasNamed, before, after, comparer)) {
      worlds.push_back(std::move(*found));
    }
  }
  comparer.writePictures();
  OutputFile output("-");
  writeDiffs(worlds, comparer.format(), comparer.depth(), comparer.palette(), output);
  output.commit();
  return std::ranges::count(worlds, WorldChange::Faulty, &WorldDiff::change) > 0 ? ExitStatus::Fatal
         : worlds.empty() ? ExitStatus::Success
                          : ExitStatus::Failed;
}

}  // namespace worldc::cli
