#include "worldc/compiler/publish/site_files.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "worldc/compiler/tools/export/extraction.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/webverse/webverse.h"

namespace worldc::publish {
namespace {

namespace fs = std::filesystem;

/// For what lay outside the world's folder.
constexpr std::string_view kSharedFolder = "shared";

bool isPlain(char c) { return isLetter(c) || isDigit(c) || c == '-' || c == '_' || c == '.'; }

/// Some hosts do not serve a name that starts with a dot or an underscore.
std::string plainStep(std::string_view step) {
  std::string plain;
  for (const char c : step) {
    if (isPlain(c) && (!plain.empty() || isLetter(c) || isDigit(c))) {
      plain += c;
    } else if (!plain.empty() && plain.back() != '-') {
      plain += '-';
    }
  }
  return plain.empty() ? "file" : plain;
}

fs::path plainPath(std::string_view name) {
  const bool outside = isAbsoluteUrl(name) || name.starts_with("../");
  fs::path path = outside ? kSharedFolder : "";
  for (const std::string_view step : split(name.substr(schemeOf(name).size()), '/')) {
    if (step != ".." && step != ":" && !step.empty() && (step != kSharedFolder || path != step)) {
      const fs::path named(step);
      const std::string suffix = named.extension();
      path /= plainStep(named.stem().native()) + (suffix.empty() ? "" : "." + plainStep(suffix));
    }
  }
  return path;
}

std::string urlOfPath(std::string_view path) {
  return percentEncode(path, [](char c) { return !isPlain(c) && c != '/'; });
}

std::string briefDigestOf(std::string_view text) {
  return digestOf(std::as_bytes(std::span(text))).hex().substr(0, 6);
}

std::string lastStepOf(std::string_view url) {
  return percentDecode(pathOfUrl(url).substr(folderOfUrl(url).size()));
}

bool holdsLinks(std::string_view path) {
  return std::ranges::count(words(".js", ".mjs", ".html", ".htm", ".css"),
                            lowerCase(fs::path(path).extension().native())) != 0;
}

/// Calls `replace` on each part between separators, and keeps those for which it gives nothing.
template <class Replace>
std::string replaceParts(std::string_view text, std::string_view separators, Replace replace) {
  std::string result;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    const std::string_view part = text.substr(start, end - start);
    const std::optional<std::string> replacement = replace(part);
    result.append(replacement ? *replacement : part).append(text.substr(end, 1));
    start = end + 1;
  }
  return result;
}

}  // namespace

Array bytesOf(std::string_view text) {
  return Array::copyOf(Scalar::Byte, std::as_bytes(std::span(text)));
}

SiteFiles::SiteFiles(const World& world) : world_(world) {
  for (const EmbeddedFile& file : world.files) {
    sourceNames_.insert(lowerCase(file.name));
  }
}

std::string SiteFiles::pathFor(std::string_view wanted, Fetcher fetcher) {
  const bool keepsSpelling = (fetcher == Fetcher::Any || fetcher == Fetcher::ScriptLoader) &&
                             extractedPathOf(wanted) == wanted;
  fs::path path = keepsSpelling ? fs::path(wanted) : plainPath(wanted);
  if (fetcher == Fetcher::ModelLoader || fetcher == Fetcher::ScriptLoader) {
    path.replace_extension(fetcher == Fetcher::ModelLoader ? ".glb" : ".js");
  }
  const auto isFree = [&] {
    const std::string lower = lowerCase(path.native());
    return !takenPaths_.contains(lower) && (path == wanted || !sourceNames_.contains(lower)) &&
           (fetcher != Fetcher::ModelLoader ||
            takenModelNames_.insert(lowerCase(path.filename().native())).second);
  };
  const std::string stem = path.stem();
  const std::string suffix = path.extension();
  // Unlike a count, this does not change when other files come and go.
  for (std::string seed(wanted); !isFree(); seed += '+') {
    path.replace_filename(fmt::format("{}-{}{}", stem, briefDigestOf(seed), suffix));
  }
  takenPaths_.insert(lowerCase(path.native()));
  return path;
}

Url SiteFiles::add(const Url& url, Fetcher fetcher) {
  const EmbeddedFile* file = isAbsoluteUrl(url.text) ? nullptr : world_.fileAt(url.text);
  return file ? add(url, fetcher, file->content) : Url{webverse::wellFormedUrl(url.text)};
}

Url SiteFiles::add(const Url& url, Fetcher fetcher, Array content) {
  const std::string name = fileNameOfUrl(url.text);
  const auto [known, added] = paths_.try_emplace(name);
  if (added) {
    known->second = pathFor(name, fetcher);
    files_[known->second] = {name, fetcher, std::move(content)};
    lastSteps_.insert(fs::path(name).filename());
  }
  // Only a page has a use for a query or a fragment.
  return {urlOfPath(known->second) +
          (fetcher == Fetcher::Any ? url.text.substr(pathOfUrl(url.text).size()) : "")};
}

Url SiteFiles::addNewModel(std::string_view name, const Array& content) {
  std::string path =
      fmt::format("models/{}-{}.glb", plainStep(name), briefDigestOf(content.chars()));
  if (const auto known = files_.find(path);
      known == files_.end() || known->second.content != content) {
    path = pathFor(path, Fetcher::ModelLoader);
    files_[path] = {"", Fetcher::ModelLoader, content};
  }
  return {path};
}

void SiteFiles::reserveModelName(const Url& remote) {
  takenModelNames_.insert(lowerCase(lastStepOf(remote.text)));
}

bool SiteFiles::hasMoved(const Url& url) const {
  const auto found = paths_.find(fileNameOfUrl(url.text));
  return found != paths_.end() && found->first != found->second;
}

bool SiteFiles::wasRelinked(const Url& url) const {
  return relinked_.contains(fileNameOfUrl(url.text));
}

/// Nothing if it names no file of the site.
std::optional<std::string> SiteFiles::newUrlFor(std::string_view written, const Base& base) {
  if (!lastSteps_.contains(lastStepOf(written))) {
    return std::nullopt;
  }
  const std::string url =
      (written.starts_with('/') && !isAbsoluteUrl(written) && base.source.empty() ? "." : "") +
      std::string(written);
  const auto found = paths_.find(fileNameOfUrl(resolveUrl(base.source, url)));
  if (found == paths_.end()) {
    return std::nullopt;
  }
  if (fileNameOfUrl(resolveUrl(urlOfPath(base.site), url)) == found->second) {
    return std::string(written);
  }
  relinked_.insert(found->first);
  const std::string path =
      fs::path(found->second).lexically_relative(base.site.empty() ? "." : base.site);
  // A module's import must start with a dot.
  return fmt::format(
      "{}{}{}",
      written.starts_with('.') && !path.starts_with('.') && !base.site.empty() ? "./" : "",
      urlOfPath(path), written.substr(pathOfUrl(written).size()));
}

/// A name stands between quotes, or else bare in an attribute, a `srcset` or a `url()`.
std::string SiteFiles::relinked(std::string_view text, const Base& base) {
  const auto replace = [&](std::string_view part) { return newUrlFor(part, base); };
  return replaceParts(text, "\"'`\\\n", [&](std::string_view quoted) {
    const std::optional<std::string> whole = replace(quoted);
    return whole ? whole : replaceParts(quoted, "()=<>, ", replace);
  });
}

std::string SiteFiles::relinked(std::string_view code) {
  return replaceParts(code, "\"'`\\\n",
                      [&](std::string_view quoted) { return newUrlFor(quoted, {}); });
}

std::vector<EmbeddedFile> SiteFiles::take() {
  std::vector<EmbeddedFile> files;
  for (auto& [path, file] : files_) {
    // JSON may describe entities.
    if (file.fetcher == Fetcher::ScriptLoader || lowerCase(path).ends_with(".json")) {
      file.content = bytesOf(relinked(file.content.chars()));
    } else if (file.fetcher == Fetcher::Any && holdsLinks(path)) {
      const Base base{urlOfPath(file.sourceName.substr(0, file.sourceName.rfind('/') + 1)),
                      path.substr(0, path.rfind('/') + 1)};
      file.content = bytesOf(relinked(file.content.chars(), base));
    }
    files.push_back({path, std::move(file.content)});
  }
  return files;
}

}  // namespace worldc::publish
