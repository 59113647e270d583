#include "worldc/compiler/files/resources.h"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/core.h>

#include "worldc/compiler/repair/letter_case.h"
#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

Finding explainUnusable(const ResourceUse& use, const FileLookup& file, const fs::path& folder,
                        const fs::path& root) {
  const auto finding = [&](Code code, std::string_view what, std::string help = {}) {
    return Finding{code, use.place, fmt::format("{} {}", quote(use.url), what), std::move(help)}
        .repeated(use.count);
  };
  const std::string meant = quote(file.path.lexically_relative(folder).generic_string());
  switch (file.state) {
    case FileState::WrongCase:
      return finding(Code::MissingResource, "differs in letter case from the file",
                     fmt::format("write {}: most web servers are case-sensitive", meant));
    case FileState::LfsPointer:
      return finding(Code::MissingResource, "is only a Git LFS pointer",
                     "fetch it with 'git lfs pull'");
    case FileState::NotRegular: return finding(Code::MissingResource, "is not a regular file");
    case FileState::Unreadable: return finding(Code::MissingResource, "cannot be read");
    case FileState::OutsideRoot:
      return finding(
          Code::OutsideRoot, "is outside the root",
          fmt::format(
              "the root is {}, relative to the input; it is set by --root, or is the nearest "
              "folder with worldc.toml or .git",
              quote(root.lexically_relative(folder).generic_string())));
    case FileState::InsideGit: return finding(Code::OutsideRoot, "is inside .git");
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
                                  const MediaInfo* media, const Limits& limits) {
  const auto finding = [&](Code code, std::string_view what, std::string help = {}) {
    return Finding{code, use.place, fmt::format("{} {}", quote(use.url), what), std::move(help)};
  };
  if (!media) {
    return finding(Code::LimitExceeded,
                   "is larger than the limit of " + byteSize(limits.sourceBytes),
                   "raise it with --max-source-size");
  }
  if (!media->fault.empty()) {
    return finding(Code::BadResource,
                   fmt::format("is not a valid {} file: {}", wordFor(claimed), media->fault),
                   "export or download it again");
  }
  if (media->format == claimed) {
    return std::nullopt;
  }
  const bool sameSort = isModel(*media->format) == isModel(claimed);
  return finding(
      sameSort ? Code::MisnamedResource : Code::BadResource,
      fmt::format("has a {} extension, but contains {}", wordFor(claimed), wordFor(*media->format)),
      sameSort ? "give the file the extension that matches its format" : "");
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

bool isMachinePath(std::string_view url) {
  const std::string_view scheme = schemeOf(url);
  return scheme.size() == 1 || equalIgnoringCase(scheme, "file");
}

fs::path fileNamedBy(const fs::path& folder, std::string_view relativeUrl) {
  return folder.native() + '/' + percentDecode(pathOfUrl(relativeUrl));
}

}  // namespace

ResourceLocator::ResourceLocator(const fs::path& input, const CompileOptions& options,
                                 FileSystem& files)
    : options_(options), files_(files), input_(input), base_(baseOfInput()) {}

ResourceLocator::Base ResourceLocator::baseAt(const fs::path& folder, const fs::path& root) const {
  const std::string key =
      folder.native() + '\0' + root.native() + '\0' + std::to_string(options_.limits.sourceBytes);
  return {folder, root, files_.pathCache<Resources>(key)};
}

ResourceLocator::Base ResourceLocator::baseOfInput() const {
  struct Root : Lazy<fs::path> {};
  const fs::path& folder = files_.realFolderOf(input_);
  if (options_.root) {
    return baseAt(folder, files_.realPath(*options_.root));
  }
  return baseAt(folder, files_.pathCache<Root>(folder.native()).get([&] {
    return files_.rootAbove(folder);
  }));
}

ResourceLocator::LocalUrl ResourceLocator::lookUpBelow(const Base& base,
                                                       std::string_view relative) const {
  Resource& resource = base.resources[relative];
  const auto lookUpFile = [&] {
    return files_.lookUp(fileNamedBy(base.folder, relative), base.root);
  };
  return {base, relative, resource, resource.file.get(lookUpFile)};
}

std::optional<ResourceLocator::LocalUrl> ResourceLocator::lookUp(std::string_view url) const {
  if (!isAbsoluteUrl(url)) {
    return lookUpBelow(base_, url);
  }
  const UrlMapping* longest = nullptr;
  for (const UrlMapping& mapping : options_.mappings) {
    if (belowPrefix(url, mapping.prefix) &&
        (!longest || mapping.prefix.size() >= longest->prefix.size())) {
      longest = &mapping;
    }
  }
  if (!longest || isMachinePath(url)) {
    return std::nullopt;
  }
  const fs::path& copy = files_.realPath(longest->folder);
  return lookUpBelow(baseAt(copy, longest->bounds == UrlMapping::Bounds::Root ? base_.root : copy),
                     *belowPrefix(url, longest->prefix));
}

std::optional<MediaFormat> ResourceLocator::claimedFormatOf(const LocalUrl& url) {
  return url.resource.claimedFormat.get([&] { return formatClaimedBy(pathOfUrl(url.relative)); });
}

std::shared_ptr<const MediaInfo> ResourceLocator::examineWithFiles(const LocalUrl& model,
                                                                   ModelBounds bounds) const {
  const std::uint64_t limit = options_.limits.sourceBytes;
  std::map<fs::path, Array> contents;
  const auto findNamed = [&](std::string_view named) {
    if (isAbsoluteUrl(named)) {
      return Array();
    }
    const std::string relative = resolveUrl(folderOfUrl(model.relative), named);
    const LocalUrl local = lookUpBelow(model.base, relative);
    // Images have no bearing on geometry, and are checked on their own.
    if (local.file.state != FileState::Present || claimedFormatOf(local)) {
      return Array();
    }
    const auto [known, added] = contents.try_emplace(local.file.path);
    if (const Bytes bytes = added ? files_.read(local.file.path, limit) : nullptr) {
      known->second = Array::copyOf(Scalar::Byte, std::as_bytes(std::span(*bytes)));
    }
    return known->second;
  };
  const Bytes bytes = files_.read(model.file.path, limit);
  return bytes ? std::make_shared<const MediaInfo>(examineMedia(*bytes, findNamed, bounds))
               : nullptr;
}

const MediaInfo* ResourceLocator::mediaOf(const LocalUrl& url) const {
  const auto parse = [&] {
    const auto media = mediaInfoOf(files_, url.file.path, options_.limits.sourceBytes);
    return media && media->outline.hasSparseData && !media->files.empty()
               ? examineWithFiles(url, ModelBounds::Declared)
               : media;
  };
  return url.resource.media.get(parse).get();
}

const MediaInfo* ResourceLocator::posedMediaOf(const LocalUrl& url) const {
  const MediaInfo* media = mediaOf(url);
  if (!media || !media->outline.needsDecoding) {
    return media;
  }
  return url.resource.posedMedia.get([&] { return examineWithFiles(url, ModelBounds::Posed); })
      .get();
}

ResourceLocator::Outcome ResourceLocator::locate(const ResourceUse& use) const {
  const std::optional<LocalUrl> local = lookUp(use.url);
  if (!local && isMachinePath(use.url)) {
    return Finding{
        Code::MissingResource, use.place,
        fmt::format("{} is an absolute path, which works on one machine only", quote(use.url)),
        "write its path relative to this file"};
  }
  if (!local) {
    return Remote{};
  }
  const FileLookup& file = local->file;
  if (file.state == FileState::Present) {
    return file.path;
  }
  Finding finding = explainUnusable(use, file, local->base.folder, local->base.root);
  if (file.state == FileState::WrongCase && !file.ambiguousCase && use.place.source) {
    finding.fix = matchLetterCase(
        use.place, fileNamedBy(local->base.folder, local->relative).lexically_normal(), file.path);
  }
  return finding;
}

std::optional<fs::path> ResourceLocator::find(const std::string& url) const {
  const std::optional<LocalUrl> local = lookUp(url);
  return local && local->file.state == FileState::Present ? std::optional(local->file.path)
                                                          : std::nullopt;
}

Bytes ResourceLocator::read(const std::string& url) const {
  const std::optional<fs::path> file = find(url);
  return file ? files_.read(*file, options_.limits.sourceBytes) : nullptr;
}

const MediaInfo* ResourceLocator::mediaAt(const std::string& url) const {
  const std::optional<LocalUrl> local = lookUp(url);
  return local && local->file.state == FileState::Present && claimedFormatOf(*local)
             ? posedMediaOf(*local)
             : nullptr;
}

const MediaInfo* ResourceLocator::contentAt(const std::string& url) const {
  const std::optional<LocalUrl> local = lookUp(url);
  return local && local->file.state == FileState::Present ? posedMediaOf(*local) : nullptr;
}

std::span<const GltfFile> ResourceLocator::checkOne(
    const ResourceUse& use, std::uint64_t leastBytes,
    const std::function<void(Finding)>& report) const {
  const std::optional<LocalUrl> local = lookUp(use.url);
  if (!local || local->file.state != FileState::Present) {
    if (Outcome outcome = locate(use); std::holds_alternative<Finding>(outcome)) {
      report(std::get<Finding>(std::move(outcome)));
    }
    return {};
  }
  if (local->file.size < leastBytes) {
    report({Code::BadResource, use.place,
            fmt::format("{} is shorter than its declared {}", quote(use.url),
                        countOf(leastBytes, "byte"))});
  }
  const std::optional<MediaFormat> claimed = claimedFormatOf(*local);
  if (!claimed) {
    return {};
  }
  const MediaInfo* media = mediaOf(*local);
  if (std::optional<Finding> finding = judgeMedia(use, *claimed, media, options_.limits)) {
    report(std::move(*finding));
  }
  return media ? std::span(media->files) : std::span<const GltfFile>();
}

Faults ResourceLocator::faultsOf(const ResourceUse& use) const {
  Faults faults;
  const auto report = [&](Finding finding) { faults.push_back(std::move(finding)); };
  const auto reportWithin = [&](Finding finding) {
    finding.message = fmt::format("in the model {}, {}", quote(use.url), finding.message);
    report(std::move(finding));
  };
  for (const GltfFile& named : checkOne(use, 0, report)) {
    checkOne({resolveUrl(folderOfUrl(use.url), named.url), use.place}, named.leastBytes,
             reportWithin);
  }
  return faults;
}

void ResourceLocator::check(std::span<const ResourceUse> uses, Findings& findings) const {
  for (const ResourceUse& use : uses) {
    findings.reportAll(faultsOf(use));
  }
}

std::vector<std::string> ResourceLocator::match(const FilePattern& pattern, const Place& place,
                                                Faults& faults) const {
  if (const FileLookup folder = files_.lookUp(pattern.folderFor(files_, base_.folder), base_.root);
      folder.state == FileState::OutsideRoot || folder.state == FileState::InsideGit) {
    faults.push_back(explainUnusable({pattern.text(), place}, folder, base_.folder, base_.root));
    return {};
  }
  std::vector<std::string> urls;
  for (const fs::path& file : pattern.match(files_, base_.folder)) {
    urls.push_back(
        percentEncode(file.lexically_relative(base_.folder).generic_string(),
                      [](char c) { return c == '%' || c == '?' || c == '#' || c == ':'; }));
    std::ranges::move(faultsOf({urls.back(), place}), std::back_inserter(faults));
  }
  if (urls.empty()) {
    faults.push_back({Code::MissingResource, place,
                      fmt::format("the pattern {} matches no file", quote(pattern.text())),
                      "a pattern of --embed-also starts at the world's folder, and one in "
                      "worldc.toml at that file's"});
  }
  return urls;
}

fs::path ResourceLocator::inputFile() const {
  return files_.realPath(base_.folder / input_.filename());
}

std::optional<std::string> ResourceLocator::urlOfRoot() const {
  return base_.root.empty()
             ? std::nullopt
             : std::optional(base_.root.lexically_relative(base_.folder).generic_string());
}

std::string ResourceLocator::shownName(const fs::path& file) const {
  return (input_.parent_path() / file.lexically_relative(base_.folder)).lexically_normal();
}

}  // namespace worldc
