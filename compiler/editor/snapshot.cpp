#include "worldc/compiler/editor/snapshot.h"

#include <algorithm>
#include <set>

#include "worldc/compiler/editor/watched_disk.h"
#include "worldc/compiler/files/find_sources.h"
#include "worldc/compiler/files/resources.h"
#include "worldc/format/support/failure.h"

namespace worldc::editor {
namespace {

bool liesWithin(const Path& file, const Path& folder) {
  return file.native().starts_with((folder / "").native());
}

std::string_view firstPartOfName(const Path& file) {
  const std::string_view name =
      std::string_view(file.native()).substr(file.native().rfind('/') + 1);
  return name.substr(0, name.find('.'));
}

std::size_t countAttached(const ParsedFile& scenario, const ParsedFile& world) {
  std::set<std::string_view> names;
  for (const Element& element : world.tree().elements) {
    names.insert({element.attributeText("tag"), element.attributeText("id")});
  }
  names.erase("");
  return static_cast<std::size_t>(
      std::ranges::count_if(scenario.tree().elements, [&](const Element& element) {
        const std::string_view to = trim(element.attributeText("to"));
        return names.contains(to.substr(to.rfind('/') + 1));
      }));
}

std::string_view linkedUrlOf(const ParsedFile& world, const Element& element) {
  if (world.kind == FileKind::Veml) {
    return element.is("script") && namesScriptFile(element.text) ? trim(element.text) : "";
  }
  const bool isSheet =
      element.is("link") &&
      lowerCase(element.attributeText("rel")).find("stylesheet") != std::string::npos;
  return isSheet ? element.attributeText("href") : "";
}

}  // namespace

bool namesScriptFile(std::string_view text) {
  text = trim(text);
  return isScriptName(pathOfUrl(text)) && text.find_first_of("\n;") == std::string_view::npos;
}

Snapshot::Snapshot(const Session& session)
    : session_(session),
      files_(std::make_shared<FileSystem>(FileSystem::kDefaultCacheBytes,
                                          std::make_shared<UnmappedDisk>())),
      projects_(session.flags, files_) {
  for (const auto& [real, document] : session.documents) {
    files_->overlay(real, document.bytes());
  }
}

const CompileOptions& Snapshot::optionsFor(const Path& file) {
  try {
    return projects_.of(file).compiler.options();
  } catch (const Failure&) {
    return session_.flags;
  }
}

Path Snapshot::rootOf(const Path& file) {
  const std::optional<Path>& root = optionsFor(file).root;
  return root ? files_->realPath(*root) : files_->rootAbove(files_->realFolderOf(file));
}

const ParsedFile* Snapshot::parse(const Path& file) {
  const Path& real = files_->realPath(file);
  const auto [entry, added] = parsed_.try_emplace(real);
  if (std::optional<Text> text = added ? session_.textOf(real, *files_) : std::nullopt) {
    const Document* open = session_.find(real);
    entry->second = std::make_unique<ParsedFile>(real, open ? open->file : real, std::move(*text));
  }
  return entry->second.get();
}

std::string Snapshot::resolve(const ParsedFile& from, std::string_view url) {
  std::string path(trim(url));
  std::ranges::replace(path, '\\', '/');
  if (!path.starts_with('/') || isAbsoluteUrl(path)) {
    return path;
  }
  const ResourceLocator locator(from.file, optionsFor(from.file), *files_);
  return (from.kind == FileKind::Veml ? "." : locator.urlOfRoot().value_or(".")) + path;
}

std::optional<Path> Snapshot::locate(const ParsedFile& from, std::string_view url) {
  const std::string path(pathOfUrl(resolve(from, url)));
  return path.empty() || isDataUrl(path)
             ? std::nullopt
             : ResourceLocator(from.file, optionsFor(from.file), *files_).find(path);
}

const ParsedFile* Snapshot::follow(const ParsedFile& from, std::string_view url) {
  const ParsedFile* target = &from;
  if (!trim(url).starts_with('#')) {
    const std::optional<Path> file = locate(from, url);
    target = file && hasCommonSuffix(*file) ? parse(*file) : nullptr;
  }
  return target && target->kind == FileKind::Xml3d ? target : nullptr;
}

std::vector<Path> Snapshot::sourcesIn(const Path& folder) {
  try {
    return findSources(*files_, folder, [&](const Path& path) {
      return files_->status(path).type == FileType::Folder;
    });
  } catch (const Failure&) {
    return {};
  }
}

std::vector<Path> Snapshot::sourcesOfProject(const Path& near) {
  const Path folder = files_->realFolderOf(near);
  Path top = rootOf(near);
  for (const Path& open : session_.folders) {
    top = top.empty() && liesWithin(near, open) ? open : top;
  }
  std::vector<Path> sources;
  if (top.empty()) {
    // Without a project, a search below some folder could take in the whole disk.
    for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
      std::ranges::move(sourcesIn(above), std::back_inserter(sources));
    }
  } else {
    sources = findSources(*files_, top, [&](const Path& path) {
      try {
        return projects_.excludes(path) ||
               (files_->status(path).type == FileType::Folder && files_->list(path).empty());
      } catch (const Failure&) {
        return files_->status(path).type == FileType::Folder;
      }
    });
  }
  for (const auto& [real, document] : session_.documents) {
    if (hasSourceSuffix(real) && std::ranges::count(sources, real) == 0) {
      sources.push_back(real);
    }
  }
  return sources;
}

std::vector<const ParsedFile*> Snapshot::sourcesMentioning(std::string_view name,
                                                           const Path& near) {
  // Any other character may be escaped, in a URL or in markup.
  const std::string_view plain(name.begin(), std::ranges::find_if_not(name, [](char c) {
                                 return isLetter(c) || isDigit(c) || c == '-' || c == '_';
                               }));
  std::vector<const ParsedFile*> found;
  for (const Path& file : sourcesOfProject(near)) {
    const std::optional<Text> text = session_.textOf(file, *files_);
    if (text && text->content().find(plain) != std::string::npos) {
      found.push_back(parse(file));
    }
  }
  std::erase_if(found, [](const ParsedFile* file) { return !file || !file->hasSchema(); });
  return found;
}

std::vector<const ParsedFile*> Snapshot::filesLinkedBy(const ParsedFile& world) {
  std::vector<const ParsedFile*> linked;
  for (const Element& element : world.tree().elements) {
    const std::string_view url = linkedUrlOf(world, element);
    const std::optional<Path> file = url.empty() ? std::nullopt : locate(world, url);
    if (const ParsedFile* parsed = file ? parse(*file) : nullptr) {
      linked.push_back(parsed);
    }
  }
  return linked;
}

std::vector<const ParsedFile*> Snapshot::worldsLinking(const Path& real) {
  std::vector<const ParsedFile*> worlds = sourcesMentioning(real.filename().native(), real);
  std::erase_if(worlds, [&](const ParsedFile* world) {
    return std::ranges::count(filesLinkedBy(*world), real, &ParsedFile::real) == 0;
  });
  return worlds;
}

const ParsedFile* Snapshot::worldOf(const ParsedFile& scenario) {
  const auto [best, added] = worldsOfScenarios_.try_emplace(&scenario);
  std::vector<Path> beside = added ? sourcesIn(scenario.file.parent_path()) : std::vector<Path>();
  const auto isNamesake = [&](const Path& file) {
    return firstPartOfName(file) == firstPartOfName(scenario.file);
  };
  std::stable_partition(beside.begin(), beside.end(), isNamesake);
  std::size_t most = 0;
  for (const Path& file : beside) {
    const ParsedFile* world = parse(file);
    if (!world || (world->kind != FileKind::Veml && world->kind != FileKind::Xml3d)) {
      continue;
    }
    if (isNamesake(file)) {
      return best->second = world;
    }
    if (const std::size_t attached = countAttached(scenario, *world); attached > most) {
      most = attached;
      best->second = world;
    }
  }
  return best->second;
}

std::vector<const ParsedFile*> Snapshot::scenariosOf(const ParsedFile& world) {
  std::vector<const ParsedFile*> scenarios;
  for (const Path& file : sourcesIn(world.file.parent_path())) {
    const std::optional<Text> text =
        hasCommonSuffix(file) ? session_.textOf(file, *files_) : std::nullopt;
    const ParsedFile* scenario = text && isScenario(text->content()) ? parse(file) : nullptr;
    if (scenario && worldOf(*scenario) == &world) {
      scenarios.push_back(scenario);
    }
  }
  return scenarios;
}

}  // namespace worldc::editor
