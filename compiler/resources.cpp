#include "worldc/compiler/resources.h"

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc {
namespace {

namespace fs = std::filesystem;

Finding explainUnusable(const ResourceUse& use, const ProbedFile& file, const fs::path& folder,
                        const fs::path& root) {
  const auto finding = [&](Code code, std::string_view what, std::string help = {}) {
    const std::string uses = use.count > 1 ? fmt::format(" (named {} times)", use.count) : "";
    return Finding{code, use.place, fmt::format("{} {}{}", quote(use.url), what, uses),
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
                                 FileProbe& probe)
    : options_(options),
      probe_(probe),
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
  return locateBelow(use, copy, *belowPrefix(use.url, longest->prefix), copy);
}

ResourceLocator::Outcome ResourceLocator::locateBelow(const ResourceUse& use,
                                                      const fs::path& folder,
                                                      std::string_view relativeUrl,
                                                      const fs::path& root) const {
  const fs::path named = folder.native() + '/' + percentDecode(pathOfUrl(relativeUrl));
  const ProbedFile& file = probe_.probe(named.lexically_normal(), root);
  if (file.state == FileState::Present) {
    return file.path;
  }
  return explainUnusable(use, file, folder, root);
}

void ResourceLocator::check(std::span<const ResourceUse> uses, Findings& findings) const {
  for (const ResourceUse& use : uses) {
    if (Outcome outcome = locate(use); auto* finding = std::get_if<Finding>(&outcome)) {
      findings.report(std::move(*finding));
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
