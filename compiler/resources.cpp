#include "worldc/compiler/resources.h"

#include <fmt/core.h>

#include "worldc/compiler/repair/letter_case.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

Finding explainUnusable(const ResourceUse& use, const ProbedFile& file, const fs::path& folder,
                        const fs::path& root) {
  const auto finding = [&](Code code, std::string_view what, std::string help = {}) {
    return Finding{code, use.place,
                   fmt::format("{} {}{}", quote(use.url), what, namedTimes(use.count)),
                   std::move(help)};
  };
  const std::string meant = quote(file.path.lexically_relative(folder).generic_string());
  switch (file.state) {
    case FileState::WrongCase:
      return finding(Code::MissingResource, "differs in letter case from the file",
                     fmt::format("write {}: most web servers tell the two apart", meant));
    case FileState::LfsPointer:
      return finding(Code::MissingResource, "is only a Git LFS pointer",
                     "fetch it with 'git lfs pull'");
    case FileState::NotRegular: return finding(Code::MissingResource, "is not a regular file");
    case FileState::Unreadable: return finding(Code::MissingResource, "cannot be read");
    case FileState::OutsideRoot:
      return finding(Code::OutsideRoot, "leaves the root",
                     fmt::format("the root is {}, seen from the input: --root, or else the nearest "
                                 "folder with worldc.toml or .git",
                                 quote(root.lexically_relative(folder).generic_string())));
    case FileState::InsideGit: return finding(Code::OutsideRoot, "enters .git");
    default:
      if (use.url.starts_with("www.")) {
        return finding(Code::MissingResource, "does not exist",
                       "a remote URL starts with https://");
      }
      return finding(Code::MissingResource, "does not exist",
                     file.path.empty() ? "" : fmt::format("did you mean {}?", meant));
  }
}

std::optional<Finding> judgeMedia(const ResourceUse& use, MediaFormat claimed,
                                  const ProbedMedia& media, const Limits& limits) {
  const auto finding = [&](Code code, std::string_view what, std::string help = {}) {
    return Finding{code, use.place, fmt::format("{} {}", quote(use.url), what), std::move(help)};
  };
  if (media.bytes > limits.sourceBytes) {
    return finding(Code::LimitExceeded,
                   "is larger than the limit of " + byteSize(limits.sourceBytes),
                   "raise it with --max-source-size");
  }
  if (!media.fault.empty()) {
    return finding(Code::BadResource,
                   fmt::format("is not a sound {} file: {}", wordFor(claimed), media.fault),
                   "export or download it again");
  }
  if (media.format == claimed) {
    return std::nullopt;
  }
  const bool sameSort = isModel(*media.format) == isModel(claimed);
  return finding(
      sameSort ? Code::MisnamedResource : Code::BadResource,
      fmt::format("is named as {}, but holds {}", wordFor(claimed), wordFor(*media.format)),
      sameSort ? "give the file the suffix of its format" : "");
}

/// What follows the mapping's prefix, which must end at a whole step of the URL.
std::optional<std::string_view> belowPrefix(std::string_view url, std::string_view prefix) {
  while (prefix.ends_with('/')) {
    prefix.remove_suffix(1);
  }
  if (!url.starts_with(prefix) || !url.substr(prefix.size()).starts_with('/')) {
    return std::nullopt;
  }
  return url.substr(prefix.size() + 1);
}

}  // namespace

ResourceLocator::ResourceLocator(const fs::path& input, const CompileOptions& options,
                                 FileProbe& probe, MediaProbe& media)
    : options_(options),
      probe_(probe),
      media_(media),
      input_(input),
      folder_(probe.realFolderOf(input)),
      root_(options.root ? fs::canonical(*options.root) : probe.rootAbove(folder_)) {}

ResourceLocator::Outcome ResourceLocator::locate(const ResourceUse& use) const {
  if (!isAbsoluteUrl(use.url)) {
    return locateBelow(use, folder_, use.url, root_);
  }
  if (const std::string_view scheme = schemeOf(use.url);
      scheme.size() == 1 || equalIgnoringCase(scheme, "file")) {
    return Finding{Code::MissingResource, use.place,
                   fmt::format("{} is a place on one machine only", quote(use.url)),
                   "write its path relative to this file"};
  }
  const UrlMapping* longest = nullptr;
  for (const UrlMapping& mapping : options_.mappings) {
    if (belowPrefix(use.url, mapping.prefix) &&
        (!longest || mapping.prefix.size() >= longest->prefix.size())) {
      longest = &mapping;
    }
  }
  if (!longest) {
    return Remote{};
  }
  const fs::path copy = fs::canonical(longest->folder);
  return locateBelow(use, copy, *belowPrefix(use.url, longest->prefix),
                     longest->bounds == UrlMapping::Bounds::Root ? root_ : copy);
}

ResourceLocator::Outcome ResourceLocator::locateBelow(const ResourceUse& use,
                                                      const fs::path& folder,
                                                      std::string_view relativeUrl,
                                                      const fs::path& root) const {
  const std::string named = folder.native() + '/' + percentDecode(pathOfUrl(relativeUrl));
  const ProbedFile& file = probe_.probe(named, root);
  if (file.state == FileState::Present) {
    return file.path;
  }
  Finding finding = explainUnusable(use, file, folder, root);
  if (file.state == FileState::WrongCase && !file.hasTwin && use.place.source) {
    finding.fix = matchLetterCase(use.place, fs::path(named).lexically_normal(), file.path);
  }
  return finding;
}

std::optional<fs::path> ResourceLocator::find(const std::string& url) const {
  Outcome outcome = locate({url});
  auto* file = std::get_if<fs::path>(&outcome);
  return file ? std::optional(std::move(*file)) : std::nullopt;
}

const ProbedMedia* ResourceLocator::mediaAt(const std::string& url) const {
  const auto file = formatClaimedBy(pathOfUrl(url)) ? find(url) : std::nullopt;
  return file ? &media_.probe(*file) : nullptr;
}

std::span<const GltfFile> ResourceLocator::checkOne(
    const ResourceUse& use, std::uint64_t leastBytes,
    const std::function<void(Finding)>& report) const {
  Outcome outcome = locate(use);
  if (auto* finding = std::get_if<Finding>(&outcome)) {
    report(std::move(*finding));
  }
  const auto* file = std::get_if<fs::path>(&outcome);
  if (!file) {
    return {};
  }
  if (std::error_code ignored; leastBytes > 0 && fs::file_size(*file, ignored) < leastBytes) {
    report({Code::BadResource, use.place,
            fmt::format("{} is shorter than its {}", quote(use.url), countOf(leastBytes, "byte"))});
  }
  const std::optional<MediaFormat> claimed = formatClaimedBy(pathOfUrl(use.url));
  if (!claimed) {
    return {};
  }
  const ProbedMedia& media = media_.probe(*file);
  if (std::optional<Finding> finding = judgeMedia(use, *claimed, media, options_.limits)) {
    report(std::move(*finding));
  }
  return media.files;
}

void ResourceLocator::check(std::span<const ResourceUse> uses, Findings& findings) const {
  for (const ResourceUse& use : uses) {
    const auto report = [&](Finding finding) { findings.report(std::move(finding)); };
    const auto reportWithin = [&](Finding finding) {
      finding.message = fmt::format("in the model {}, {}", quote(use.url), finding.message);
      report(std::move(finding));
    };
    for (const GltfFile& named : checkOne(use, 0, report)) {
      checkOne({resolveUrl(folderOfUrl(use.url), named.url), use.place}, named.leastBytes,
               reportWithin);
    }
  }
}

fs::path ResourceLocator::inputFile() const {
  std::error_code ignored;
  return fs::weakly_canonical(folder_ / input_.filename(), ignored);
}

std::optional<std::string> ResourceLocator::urlOfRoot() const {
  return root_.empty() ? std::nullopt
                       : std::optional(root_.lexically_relative(folder_).generic_string());
}

std::string ResourceLocator::shownName(const fs::path& file) const {
  return (input_.parent_path() / file.lexically_relative(folder_)).lexically_normal();
}

}  // namespace worldc
