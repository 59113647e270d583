#include "worldc/compiler/editor/checker.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/compiler/editor/snapshot.h"
#include "worldc/compiler/editor/watched_disk.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/compiler/project/source_list.h"
#include "worldc/compiler/report/baseline.h"
#include "worldc/validator/sim/scenario.h"

namespace worldc::editor {
namespace {

/// Turns findings into problems, reading each closed file that they name once.
class ProblemMaker {
 public:
  ProblemMaker(const Session& session, FileSystem& files) : session_(session), files_(files) {}

  void add(const Diagnostic& finding, Problems& problems) {
    const FileRange place = locate(finding.location);
    Problem problem{place.range, finding.code, finding.severity, finding.message, finding.help};
    for (const auto& [location, message] : finding.related) {
      problem.related.push_back({locate(location), message});
    }
    for (const TextChange& step : finding.fix) {
      problem.fix.push_back({textOf(place.file).rangeOf(step.region), step.text});
    }
    problems[place.file].push_back(std::move(problem));
  }

 private:
  FileRange locate(const Location& location) {
    const Path& real = files_.realPath(location.file);
    return {real, textOf(real).rangeOf(location)};
  }

  const Text& textOf(const Path& real) {
    if (const Document* open = session_.find(real)) {
      return open->text;
    }
    const auto [known, added] = closed_.try_emplace(real);
    if (added) {
      known->second = session_.textOf(real, files_).value_or(Text());
    }
    return known->second;
  }

  const Session& session_;
  FileSystem& files_;
  std::map<Path, Text> closed_;
};

}  // namespace

/// All of it is thrown away when the disk changes.
struct Checker::Caches {
  explicit Caches(const Session& session) {
    for (const auto& [real, document] : session.documents) {
      staleOverlays.insert(real);
    }
  }

  std::shared_ptr<WatchedDisk> disk = std::make_shared<WatchedDisk>();
  std::optional<std::size_t> pathsAtFirst;  ///< How many the first update watched.
  std::shared_ptr<FileSystem> files =
      std::make_shared<FileSystem>(FileSystem::kDefaultCacheBytes, disk);
  std::set<Path> staleOverlays;
  std::optional<Projects> projects;
  std::map<Path, Baseline> baselines;
  std::map<Path, std::vector<Path>> worldsOfScripts;
};

Checker::Checker(const Session& session) : session_(session) { restart(); }

Checker::~Checker() = default;

void Checker::restart() {
  caches_ = std::make_unique<Caches>(session_);
  invalidateAll();
}

void Checker::invalidateAll() {
  caches_->projects.emplace(session_.flags, caches_->files);
  caches_->baselines.clear();
  std::erase_if(results_, [&](const auto& result) { return !session_.find(result.first); });
  outdated_.clear();
  for (const auto& [real, document] : session_.documents) {
    outdated_.insert(real);
  }
  collected_ = false;
}

void Checker::noteEdit(const Path& real) {
  // Each name that was typed on the way to a file's is cached and watched too.
  constexpr std::size_t kSparePaths = 256;
  if (caches_->pathsAtFirst && caches_->disk->size() > 2 * *caches_->pathsAtFirst + kSparePaths) {
    return restart();
  }
  caches_->staleOverlays.insert(real);
  outdated_.insert(real);
  for (const auto& [other, document] : session_.documents) {
    if (other.parent_path() == real.parent_path() && isScenario(document.text.content())) {
      outdated_.insert(other);
    }
  }
  // A world is given its own text directly, so a file that was read is one that another needs.
  if (std::ranges::count(caches_->files->filesRead(), real.native(), &Path::native) != 0) {
    invalidateAll();
  }
}

void Checker::noteOpenOrClose(const Path& real) {
  caches_->staleOverlays.insert(real);
  if (hasSourceSuffix(real)) {
    caches_->worldsOfScripts.clear();
  }
  invalidateAll();
  layDocumentsOverDisk({});
}

bool Checker::pollDisk() {
  const bool changed = caches_->disk->anyChanged();
  if (changed) {
    restart();
  }
  return changed;
}

/// An overlay makes the file system look at every path again, so the world that is being typed
/// in goes without one until another file is checked.
void Checker::layDocumentsOverDisk(const Path& except) {
  std::erase_if(caches_->staleOverlays, [&](const Path& real) {
    if (real == except) {
      return false;
    }
    const Document* open = session_.find(real);
    open ? caches_->files->overlay(real, open->bytes()) : caches_->files->removeOverlay(real);
    return true;
  });
}

bool Checker::update(const std::function<bool()>& interrupted) {
  for (; !outdated_.empty(); outdated_.erase(outdated_.begin())) {
    std::optional<Result> result;
    try {
      result = interrupted() ? std::nullopt : checkDocument(*outdated_.begin(), interrupted);
    } catch (const std::exception& failure) {
      result = Result{.failure = failure.what()};
    }
    if (!result) {
      return false;
    }
    results_[*outdated_.begin()] = std::move(*result);
    collected_ = false;
  }
  if (!std::exchange(collected_, true)) {
    collectProblems();
    caches_->pathsAtFirst = caches_->pathsAtFirst.value_or(caches_->disk->size());
  }
  return true;
}

std::optional<Checker::Result> Checker::checkDocument(const Path& real,
                                                      const std::function<bool()>& interrupted) {
  const Document& document = *session_.find(real);
  const bool isScript = isScriptName(document.file.native());
  const bool isWorld = !isScript && !isScenario(document.text.content());
  layDocumentsOverDisk(isWorld ? real : Path());
  if ((!isScript && !hasSourceSuffix(document.file)) ||
      caches_->projects->excludesPathOrParent(document.file)) {
    return Result();
  }
  if (isWorld) {
    return Result{checkWorld(document.file)};
  }
  Result result{isScript ? std::vector<Diagnostic>() : checkScenario(real)};
  for (const Path& world : isScript ? worldsListing(real) : std::vector<Path>()) {
    if (interrupted()) {
      return std::nullopt;
    }
    std::ranges::move(checkWorld(world), std::back_inserter(result.diagnostics));
  }
  std::erase_if(result.diagnostics, [&](const Diagnostic& finding) {
    return caches_->files->realPath(finding.location.file) != real;
  });
  return result;
}

std::vector<Diagnostic> Checker::checkWorld(const Path& file, const std::optional<Path>& scenario) {
  FileSystem& files = *caches_->files;
  refuseEscapingLinks(file, session_.flags, files);
  const Project& project = caches_->projects->of(file);
  CompileOptions options = project.compiler.options();
  options.scenario = scenario ? scenario : options.scenario;
  const Document* open = session_.find(files.realPath(file));
  Compilation compilation =
      Compiler(std::move(options), caches_->files)
          .compile(
              {file, open ? std::optional(open->bytes()) : std::nullopt, {.goal = Goal::Check}},
              session_.threads);
  if (!compilation.recognised && hasCommonSuffix(file)) {
    return {};
  }
  if (project.config && !project.config->baseline.empty()) {
    const Path& baseline = project.config->baseline;
    caches_->baselines.try_emplace(baseline, files, baseline)
        .first->second.removeKnown(compilation.diagnostics, {&file.native(), 1});
  }
  for (Diagnostic& finding : compilation.diagnostics) {
    // A `data:` URL is a source of its own, but no file that an editor could show.
    if (const std::string& name = finding.location.file;
        name != file.native() && files.status(name).type != FileType::Regular) {
      finding = {finding.code,
                 finding.severity,
                 fmt::format("in {}: {}", Path(name).filename().native(), finding.message),
                 finding.help,
                 {{}, file.native()}};
    }
  }
  return std::move(compilation.diagnostics);
}

std::vector<Diagnostic> Checker::checkScenario(const Path& real) {
  Snapshot snapshot(session_);
  const ParsedFile& scenario = *snapshot.parse(real);
  caches_->disk->watch(scenario.file.parent_path() / "");
  const CompileOptions& options = caches_->projects->of(scenario.file).compiler.options();
  Findings findings(options.policy);
  Source source(scenario.file.native(), session_.find(real)->bytes());
  sim::readScenario(source, ReadContext(findings, {options.limits}));
  std::vector<Diagnostic> alone = findings.takeDiagnostics();
  // A world that cannot be read leaves the scenario unjudged, so it is also read alone.
  if (const ParsedFile* world = snapshot.worldOf(scenario)) {
    std::ranges::move(checkWorld(world->file, scenario.file), std::back_inserter(alone));
  }
  return alone;
}

/// Only those that are closed, as the others have results of their own.
const std::vector<Path>& Checker::worldsListing(const Path& script) {
  if (const auto known = caches_->worldsOfScripts.find(script);
      known != caches_->worldsOfScripts.end()) {
    return known->second;
  }
  Snapshot snapshot(session_);
  std::vector<Path> worlds;
  for (const ParsedFile* world : snapshot.worldsLinking(script)) {
    if (!session_.find(world->real)) {
      worlds.push_back(world->file);
    }
  }
  // A world may come to list it. To watch all of a large project would take too long.
  const Path root = snapshot.rootOf(script);
  for (Path folder = script; folder.has_relative_path() && folder != root;) {
    folder = folder.parent_path();
    const std::vector<Path> sources = snapshot.sourcesIn(folder);
    std::ranges::for_each(sources, [&](const Path& file) { caches_->disk->watch(file); });
    if (!root.empty()) {
      caches_->disk->watch(folder / "");
    }
  }
  return caches_->worldsOfScripts[script] = std::move(worlds);
}

void Checker::collectProblems() {
  problems_.clear();
  CheckedGroups groups;
  for (const auto& [real, result] : results_) {
    groups[real].diagnostics = result.diagnostics;
    if (!result.failure.empty()) {
      problems_[real].push_back({.message = result.failure});
    }
  }
  groups.try_emplace(Path());  // Repeats are removed only if there are several groups.
  ProblemMaker maker(session_, *caches_->files);
  for (const Diagnostic& finding : mergeGroups(std::move(groups)).diagnostics) {
    maker.add(finding, problems_);
  }
}

}  // namespace worldc::editor
