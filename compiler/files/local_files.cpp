#include "worldc/compiler/files/local_files.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "worldc/format/model/walk.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

std::unordered_set<std::string_view> urlsIn(const World& world) {
  std::unordered_set<std::string_view> urls;
  forEachWithin<Url>(world, [&](const Url& url) { urls.insert(url.text); });
  // What only a plug-in can read is still a file that a player needs.
  forEachWithin<Fields>(world, [&](const Fields& fields) {
    urls.insert(fields.unresolved.begin(), fields.unresolved.end());
  });
  for (const Asset& asset : world.library.assets) {
    urls.insert(asset.unresolved);
  }
  urls.erase("");
  return urls;
}

}  // namespace

LocalFiles localFilesOf(const World& world, std::span<const std::string> furtherUrls,
                        const ResourceLocator& locator) {
  LocalFiles files;
  const auto add = [&](const std::string& url) {
    if (std::optional<fs::path> file = locator.find(url)) {
      files.emplace(fileNameOfUrl(url), std::move(*file));
    }
  };
  std::unordered_set<std::string_view> urls = urlsIn(world);
  urls.insert(furtherUrls.begin(), furtherUrls.end());
  for (const std::string_view url : urls) {
    add(std::string(url));
    if (const MediaInfo* media = locator.mediaAt(std::string(url))) {
      for (const GltfFile& named : media->files) {
        add(resolveUrl(folderOfUrl(url), named.url));
      }
    }
  }
  for (const Entity& entity : world.entities) {
    if (const MeshFiles* mesh = meshFilesOf(entity.kind); mesh && mesh->baked.asset) {
      files.erase(fileNameOfUrl(mesh->main.text));
    }
  }
  return files;
}

void measureModels(World& world, const ResourceLocator& locator) {
  std::unordered_map<std::string_view, const MediaInfo*> known;
  for (Entity& entity : world.entities) {
    MeshFiles* mesh = meshFilesOf(entity.kind);
    if (!mesh) {
      continue;
    }
    const auto [entry, added] = known.try_emplace(mesh->main.text);
    if (added) {
      entry->second = locator.mediaAt(mesh->main.text);
    }
    if (entry->second) {
      const auto& [bounds, triangles] = entry->second->measures;
      mesh->triangles = triangles;
      if (bounds && std::isfinite(length(bounds->max - bounds->min))) {
        mesh->extent = bounds->max - bounds->min;
      }
    }
  }
}

std::uint64_t bytesIn(const LocalFiles& files, FileSystem& fileSystem) {
  std::set<fs::path> counted;
  std::uint64_t bytes = 0;
  for (const auto& [name, file] : files) {
    bytes += counted.insert(file).second ? fileSystem.status(file).size : 0;
  }
  return bytes;
}

void embedFiles(World& world, const LocalFiles& files, FileSystem& fileSystem,
                const Limits& limits) {
  std::map<fs::path, Array> contents;
  for (const auto& [name, file] : files) {
    const auto [content, added] = contents.try_emplace(file);
    if (added) {
      const Bytes bytes = fileSystem.read(file, limits.worldBytes);
      if (!bytes) {
        throw Failure(fmt::format("{} is larger than the limit of {} (--max-world-size)",
                                  quote(name), byteSize(limits.worldBytes)));
      }
      content->second = Array::copyOf(Scalar::Byte, std::as_bytes(std::span(*bytes)));
    }
    world.files.push_back({name, content->second});
  }
  std::ranges::stable_sort(world.files, {}, &EmbeddedFile::name);
  world.files.erase(std::ranges::unique(world.files, {}, &EmbeddedFile::name).begin(),
                    world.files.end());
}

}  // namespace worldc
