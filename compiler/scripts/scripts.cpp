#include "worldc/compiler/scripts/scripts.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/scripts/panels.h"
#include "worldc/format/support/parallel.h"
#include "worldc/validator/script/check.h"

namespace worldc {
namespace {

using script::ScriptFile;

/// Null if it is past the limit on size.
std::shared_ptr<const ScriptFile> readScriptFile(const std::filesystem::path& file,
                                                 const Workspace& workspace) {
  const ReadContext& context = workspace.context;
  const std::string name = workspace.locator.shownName(file);
  const std::string key =
      fmt::format("{} {} {}", context.limits.sourceBytes, context.limits.depth, name);
  return workspace.files.cached<ScriptFile>(file, key, [&] {
    Bytes bytes =
        workspace.files.read(file, std::min(context.limits.sourceBytes, ScriptFile::kMostBytes));
    return bytes ? std::make_shared<const ScriptFile>(name, std::move(bytes), context) : nullptr;
  });
}

Finding scriptTooLarge(const std::filesystem::path& file, const Workspace& workspace) {
  Limits limits = workspace.context.limits;
  limits.sourceBytes = std::min(limits.sourceBytes, ScriptFile::kMostBytes);
  return sourceTooLarge(*workspace.sources.add(workspace.locator.shownName(file), shareBytes("")),
                        limits);
}

/// One for each script, as `script::Subject` has them.
std::vector<const ScriptFile*> readScriptFiles(std::span<const Script> scripts,
                                               const Workspace& workspace) {
  std::vector<std::optional<std::filesystem::path>> paths;
  std::map<std::filesystem::path, std::shared_ptr<const ScriptFile>> files;
  std::vector<decltype(files)::pointer> toRead;
  std::uint64_t bytes = 0;
  for (const Script& script : scripts) {
    const auto& path = paths.emplace_back(
        script.url.text.empty() ? std::nullopt : workspace.locator.find(script.url.text));
    if (path && !files.contains(*path)) {
      toRead.push_back(&*files.try_emplace(*path).first);
      bytes += workspace.files.status(*path).size;
    }
  }
  parallelFor(toRead.size(), script::threadsFor(bytes, workspace.context), [&](std::size_t index) {
    toRead[index]->second = readScriptFile(toRead[index]->first, workspace);
  });
  for (const auto& [path, file] : files) {
    workspace.sources.keep(path, file);
    if (!file) {
      workspace.context.findings.report(scriptTooLarge(path, workspace));
    }
  }
  std::vector<const ScriptFile*> inOrder;
  for (const auto& path : paths) {
    inOrder.push_back(path ? files.at(*path).get() : nullptr);
  }
  return inOrder;
}

}  // namespace

std::vector<std::string> checkScripts(const Source& source, const World& world,
                                      std::span<const syntax::Element* const> entityElements,
                                      const Workspace& workspace) {
  const CompileOptions& options = workspace.options;
  const std::vector<const ScriptFile*> files = readScriptFiles(world.metadata.scripts, workspace);
  script::LoadedFiles loaded = script::check(
      {source, world, entityElements, files, options.scriptGlobals},
      [&](const ResourceUse& use) { return workspace.locator.faultsOf(use); }, workspace.context);
  if (loaded.computed && options.embed && options.embedAlso.empty()) {
    workspace.context.findings.report(
        {Code::ComputedResource, *loaded.computed,
         "this file's name is computed, so --embed may leave the file out",
         "name such files with --embed-also GLOB, or with 'embed-also' in worldc.toml"});
  }
  for (const Entity& entity : world.entities) {
    if (const auto* panel = std::get_if<Html>(&entity.kind); panel && !panel->url.text.empty()) {
      loaded.urls.insert(panel->url.text);
    }
  }
  addFilesOfPanels(loaded.urls, workspace);
  return {loaded.urls.begin(), loaded.urls.end()};
}

}  // namespace worldc
