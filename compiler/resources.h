#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "worldc/compiler/file_probe.h"
#include "worldc/compiler/media_probe.h"
#include "worldc/compiler/options.h"
#include "worldc/validator/diagnostics/findings.h"
#include "worldc/validator/url.h"

namespace worldc {

/// The URL names something that is not on this machine, and no mapping supplies it.
struct Remote {};

/// Finds the files that one input refers to. Nothing is ever fetched.
class ResourceLocator {
 public:
  /// `input` is where the source lives, whether or not it was read from there.
  ResourceLocator(const std::filesystem::path& input, const CompileOptions& options,
                  FileProbe& probe, MediaProbe& media);

  using Outcome = std::variant<std::filesystem::path, Remote, Finding>;

  /// The file that a URL names, or what is wrong with it. A relative URL starts at the input's
  /// folder.
  Outcome locate(const ResourceUse& use) const;

  /// Nothing if the URL is remote, or leads to no usable file.
  std::optional<std::filesystem::path> find(const std::string& url) const;

  /// What a URL's file holds, if its name claims a model or an image. Null otherwise.
  const ProbedMedia* mediaAt(const std::string& url) const;

  /// Reports each resource that is local but cannot be used, or is not what its name claims.
  void check(std::span<const ResourceUse> uses, Findings& findings) const;

  /// With its links resolved.
  std::filesystem::path inputFile() const;
  /// The root, relative to the input's folder; nothing if there is none.
  std::optional<std::string> urlOfRoot() const;
  /// A name for findings: the way to a located file from where the input was named.
  std::string shownName(const std::filesystem::path& file) const;

 private:
  /// Gives the files that a sound model names.
  std::span<const GltfFile> checkOne(const ResourceUse& use, std::uint64_t leastBytes,
                                     const std::function<void(Finding)>& report) const;
  Outcome locateBelow(const ResourceUse& use, const std::filesystem::path& folder,
                      std::string_view relativeUrl, const std::filesystem::path& root) const;

  const CompileOptions& options_;
  FileProbe& probe_;
  MediaProbe& media_;
  std::filesystem::path input_;
  std::filesystem::path folder_;
  std::filesystem::path root_;
};

}  // namespace worldc
