#include "worldc/compiler/publish/site_folder.h"

#include <limits>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/publish/veml_writer.h"
#include "worldc/compiler/tools/export/extraction.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc::publish {
namespace {

constexpr std::string_view kManifestStart =
    "<!-- The next export may replace or remove these files:\n";

/// The digest of each file, by its path in the site.
using Manifest = std::map<std::string, std::string>;

std::string readWhole(const std::filesystem::path& file) {
  return readFile(file, std::numeric_limits<std::uint64_t>::max()).value();
}

/// Nothing if no export wrote the file. git may have changed its line ends since.
std::optional<Manifest> manifestIn(const std::filesystem::path& file) {
  std::string text = readWhole(file);
  std::erase(text, '\r');
  if (!text.starts_with(kPublishedStart)) {
    return std::nullopt;
  }
  Manifest manifest;
  const std::size_t start = std::min(text.rfind(kManifestStart), text.size());
  for (const std::string_view line : split(std::string_view(text).substr(start), '\n')) {
    if (const std::vector<std::string_view> parts = splitWords(line); parts.size() == 2) {
      manifest[percentDecode(parts[1])] = parts[0];
    }
  }
  return manifest;
}

/// A comment can hold neither two hyphens in a row nor a character reference.
std::string commentOf(const Manifest& manifest) {
  std::string text(kManifestStart);
  for (const auto& [path, digest] : manifest) {
    const bool hasHyphens = path.find("--") != std::string::npos;
    const std::string name = percentEncode(
        path, [&](char c) { return c <= ' ' || c > '~' || c == '%' || (c == '-' && hasHyphens); });
    text += fmt::format("{} {}\n", digest, hidingOldTypeNames(name, "%65"));
  }
  return manifest.empty() ? "" : text + "-->\n";
}

class SiteFolder {
 public:
  SiteFolder(const std::filesystem::path& output, const InputTest& isInput)
      : output_(output),
        folder_(output.has_parent_path() ? output.parent_path() : "."),
        isInput_(isInput) {
    if (std::error_code ignored; exists(symlink_status(output, ignored))) {
      const std::optional<Manifest> manifest =
          isPlainFile(output.filename()) && !isInput(output) ? manifestIn(output) : std::nullopt;
      earlier_ = manifest ? *manifest
                          : throw Failure(fmt::format("the output '{}' would overwrite a source",
                                                      output.string()));
    }
    readNeighbours();
  }

  std::vector<std::filesystem::path> write(const Site& site) const {
    Manifest own;
    for (const EmbeddedFile& file : site.files) {
      if (isOwn(file)) {
        own[file.name] = file.content.digest().hex();
      }
    }
    std::error_code failed;
    if (create_directories(folder_, failed); failed) {
      throw Failure(
          fmt::format("cannot make the folder '{}': {}", folder_.string(), failed.message()));
    }
    extractFiles(site.files, folder_);
    updateFile(output_, site.veml + commentOf(own));
    return removeStale(site);
  }

 private:
  /// Within the folder, with no link on the way. A manifest may say anything.
  bool isPlainFile(const std::string& path) const {
    std::error_code ignored;
    return extractedPathOf(path) == path && is_regular_file(folder_ / path, ignored) &&
           canonical(folder_ / path, ignored) == canonical(folder_, ignored) / path;
  }

  std::string digestAt(const std::string& path) const {
    const std::string content = readWhole(folder_ / path);
    return digestOf(std::as_bytes(std::span(content))).hex();
  }

  /// Several worlds may be published to one folder.
  void readNeighbours() {
    std::error_code failed;
    for (std::filesystem::directory_iterator entry(folder_, failed), end; !failed && entry != end;
         entry.increment(failed)) {
      const std::filesystem::path name = entry->path().filename();
      if (name != output_.filename() && equalIgnoringCase(name.extension().native(), ".veml") &&
          isPlainFile(name)) {
        ofNeighbours_.merge(manifestIn(entry->path()).value_or(Manifest()));
      }
    }
  }

  /// False if it is there already, and no export wrote it.
  bool isOwn(const EmbeddedFile& file) const {
    if (!isPlainFile(file.name)) {
      return true;  // Writing it refuses whatever else is in the way.
    }
    const std::string digest = digestAt(file.name);
    const auto isListedIn = [&](const Manifest& manifest) {
      const auto listed = manifest.find(file.name);
      return listed != manifest.end() && listed->second == digest;
    };
    const bool wasOwn =
        (isListedIn(earlier_) || isListedIn(ofNeighbours_)) && !isInput_(folder_ / file.name);
    if (digest == file.content.digest().hex()) {
      return wasOwn || (earlier_.contains(file.name) && !isInput_(folder_ / file.name));
    }
    if (wasOwn && earlier_.contains(file.name)) {
      return true;
    }
    throw Failure(
        fmt::format("'{}' is in the way: {}; nothing was written", (folder_ / file.name).string(),
                    wasOwn ? "another world in that folder has a different file of that name"
                    : earlier_.contains(file.name) ? "it has been edited since it was exported"
                                                   : "no export wrote it"));
  }

  std::vector<std::filesystem::path> removeStale(const Site& site) const {
    std::vector<std::filesystem::path> edited;
    for (const auto& [path, digest] : earlier_) {
      if (std::ranges::binary_search(site.files, path, {}, &EmbeddedFile::name) ||
          ofNeighbours_.contains(path) || !isPlainFile(path) || isInput_(folder_ / path)) {
        continue;
      }
      if (digestAt(path) != digest) {
        edited.push_back(folder_ / path);
        continue;
      }
      // Then each folder that this leaves empty.
      std::error_code notEmpty;
      for (std::filesystem::path stale = path;
           !stale.empty() && remove(folder_ / stale, notEmpty);) {
        stale = stale.parent_path();
      }
    }
    return edited;
  }

  std::filesystem::path output_;
  std::filesystem::path folder_;
  const InputTest& isInput_;
  Manifest earlier_;
  Manifest ofNeighbours_;
};

}  // namespace

std::vector<std::filesystem::path> writeSite(const Site& site, const std::filesystem::path& output,
                                             const InputTest& isInput) {
  return SiteFolder(output, isInput).write(site);
}

}  // namespace worldc::publish
