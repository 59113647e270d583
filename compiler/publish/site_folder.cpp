#include "worldc/compiler/publish/site_folder.h"

#include <limits>
#include <map>
#include <set>

#include <fmt/core.h>

#include "worldc/compiler/publish/site_files.h"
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

/// The digests that each file may have, by its path in the site.
using Manifest = std::map<std::string, std::set<std::string>>;

/// git may have changed the line ends since an export.
std::string withoutReturns(std::string text) {
  std::erase(text, '\r');
  return text;
}

std::string listedDigestOf(std::string_view content) {
  const std::string text = withoutReturns(std::string(content));
  return digestOf(std::as_bytes(std::span(text))).hex();
}

std::string readWhole(const std::filesystem::path& file) {
  return readFile(file, std::numeric_limits<std::uint64_t>::max()).value();
}

/// False if no export wrote the file.
bool readManifest(const std::filesystem::path& file, Manifest& manifest) {
  const std::string text = withoutReturns(readWhole(file));
  if (!text.starts_with(kPublishedStart)) {
    return false;
  }
  const std::size_t start = std::min(text.rfind(kManifestStart), text.size());
  for (const std::string_view line : split(std::string_view(text).substr(start), '\n')) {
    if (const std::vector<std::string_view> parts = splitWords(line); parts.size() == 2) {
      manifest[percentDecode(parts[1])].emplace(parts[0]);
    }
  }
  return true;
}

/// A comment can hold neither two hyphens in a row nor a character reference.
std::string commentOf(const Manifest& manifest) {
  std::string text(kManifestStart);
  for (const auto& [path, digests] : manifest) {
    const bool hasHyphens = path.find("--") != std::string::npos;
    const std::string name = percentEncode(
        path, [&](char c) { return c <= ' ' || c > '~' || c == '%' || (c == '-' && hasHyphens); });
    for (const std::string& digest : digests) {
      text += fmt::format("{} {}\n", digest, hidingOldTypeNames(name, "%65"));
    }
  }
  return manifest.empty() ? "" : text + "-->\n";
}

bool lists(const Manifest& manifest, const std::string& path, const std::string& digest) {
  const auto listed = manifest.find(path);
  return listed != manifest.end() && listed->second.contains(digest);
}

class SiteFolder {
 public:
  SiteFolder(const std::filesystem::path& output, const InputTest& isInput)
      : output_(output),
        folder_(output.has_parent_path() ? output.parent_path() : "."),
        isInput_(isInput) {
    if (std::error_code ignored;
        exists(symlink_status(output, ignored)) &&
        (!isPlainFile(output.filename()) || isInput(output) || !readManifest(output, earlier_))) {
      throw Failure(fmt::format("the output '{}' would overwrite a source", output.string()));
    }
    if (isPlainFile(journal_)) {
      readManifest(folder_ / journal_, earlier_);
    }
    for (const auto& [path, digests] : earlier_) {
      if (isPlainFile(path) && isInput(folder_ / path)) {
        refuse(path,
               "an export wrote it, and now the world uses it; publish elsewhere, or narrow "
               "'embed-also'");
      }
    }
    readNeighbours();
  }

  std::vector<std::string> write(const Site& site) && {
    Manifest own;
    Manifest oldAndNew = earlier_;
    for (const EmbeddedFile& file : site.files) {
      if (const std::string digest = listedDigestOf(file.content.chars()); claim(file, digest)) {
        own[file.name].insert(digest);
        oldAndNew[file.name].insert(digest);
      }
    }
    const std::vector<EmbeddedFile> journal{
        {journal_, bytesOf(std::string(kPublishedStart) + commentOf(oldAndNew))}};
    checkExtraction(site.files, folder_);
    // If this export is cut short, the next one still knows its files.
    extractFiles(journal, folder_);
    extractFiles(site.files, folder_);
    updateFile(output_, site.veml + commentOf(own));
    removeStale(site);
    std::filesystem::remove(folder_ / journal_);
    return std::move(warnings_);
  }

 private:
  std::string shown(const std::string& path) const { return (folder_ / path).string(); }

  [[noreturn]] void refuse(const std::string& path, std::string_view why) const {
    throw Failure(fmt::format("'{}' is in the way: {}; nothing was written", shown(path), why));
  }

  /// Within the folder, with no link on the way. A manifest may say anything.
  bool isPlainFile(const std::string& path) const {
    std::error_code ignored;
    return extractedPathOf(path) == path && is_regular_file(folder_ / path, ignored) &&
           canonical(folder_ / path, ignored) == canonical(folder_, ignored) / path;
  }

  /// Several worlds may be published to one folder.
  void readNeighbours() {
    std::error_code failed;
    for (std::filesystem::directory_iterator entry(folder_, failed), end; !failed && entry != end;
         entry.increment(failed)) {
      const std::filesystem::path name = entry->path().filename();
      if (name != output_.filename() && equalIgnoringCase(name.extension().native(), ".veml") &&
          isPlainFile(name)) {
        readManifest(entry->path(), ofNeighbours_);
      }
    }
  }

  /// False if it is there already, and no export wrote it.
  bool claim(const EmbeddedFile& file, const std::string& digest) {
    const std::string& path = file.name;
    if (!isPlainFile(path)) {
      return true;  // Writing it refuses whatever else is in the way.
    }
    const std::string content = readWhole(folder_ / path);
    const std::string found = listedDigestOf(content);
    const bool exported = (lists(earlier_, path, found) || lists(ofNeighbours_, path, found)) &&
                          !isInput_(folder_ / path);
    if (content == file.content.chars()) {
      return exported || earlier_.contains(path);
    }
    if (!exported || (found != digest && !earlier_.contains(path))) {
      refuse(path, exported ? "another world in that folder has a different file of that name"
                   : earlier_.contains(path) ? "it has been edited since it was exported"
                                             : "no world in that folder lists it as exported");
    }
    if (found != digest && ofNeighbours_.contains(path)) {
      warnings_.push_back(fmt::format(
          "'{}' has changed, and another world in that folder uses it too", shown(path)));
    }
    return true;
  }

  void removeStale(const Site& site) {
    for (const auto& [path, digests] : earlier_) {
      if (std::ranges::binary_search(site.files, path, {}, &EmbeddedFile::name) ||
          ofNeighbours_.contains(path) || !isPlainFile(path)) {
        continue;
      }
      if (!digests.contains(listedDigestOf(readWhole(folder_ / path)))) {
        warnings_.push_back(fmt::format(
            "'{}' is no longer needed, but is kept, as it has been edited", shown(path)));
        continue;
      }
      // Then each folder that this leaves empty.
      std::error_code notEmpty;
      for (std::filesystem::path stale = path;
           !stale.empty() && remove(folder_ / stale, notEmpty);) {
        stale = stale.parent_path();
      }
    }
  }

  std::filesystem::path output_;
  std::filesystem::path folder_;
  std::string journal_ = fmt::format(".{}.unfinished", output_.filename().native());
  const InputTest& isInput_;
  Manifest earlier_;
  Manifest ofNeighbours_;
  std::vector<std::string> warnings_;
};

}  // namespace

std::vector<std::string> writeSite(const Site& site, const std::filesystem::path& output,
                                   const InputTest& isInput) {
  return SiteFolder(output, isInput).write(site);
}

}  // namespace worldc::publish
