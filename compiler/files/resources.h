#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "worldc/compiler/files/file_system.h"
#include "worldc/compiler/files/media_info.h"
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
                  FileSystem& files);

  using Outcome = std::variant<std::filesystem::path, Remote, Finding>;

  /// The file that a URL names, or what is wrong with it. A relative URL starts at the input's
  /// folder.
  Outcome locate(const ResourceUse& use) const;

  /// Nothing if the URL is remote, or leads to no usable file.
  std::optional<std::filesystem::path> find(const std::string& url) const;

  /// Null for the same reasons, or if the file is past the size limit.
  Bytes read(const std::string& url) const;

  /// What a URL's file holds, if its name claims a model or an image. Null otherwise.
  const MediaInfo* mediaAt(const std::string& url) const;
  /// The same, whatever its name claims.
  const MediaInfo* contentAt(const std::string& url) const;

  /// Reports each resource that is local but cannot be used, or is not what its name claims.
  void check(std::span<const ResourceUse> uses, Findings& findings) const;

  /// What `check` reports for one.
  Faults faultsOf(const ResourceUse& use) const;

  /// The URLs of the files that match. Adds a fault, at `place`, for none or for one that cannot be
  /// used.
  std::vector<std::string> match(const FilePattern& pattern, const Place& place,
                                 Faults& faults) const;

  /// With its links resolved.
  std::filesystem::path inputFile() const;
  /// The root, relative to the input's folder; nothing if there is none.
  std::optional<std::string> urlOfRoot() const;
  /// A name for findings: the way to a located file from where the input was named.
  std::string shownName(const std::filesystem::path& file) const;

 private:
  /// What one relative URL leads to.
  struct Resource {
    Lazy<FileLookup> file;
    Lazy<std::optional<MediaFormat>> claimedFormat;
    Lazy<std::shared_ptr<const MediaInfo>> media;
    Lazy<std::shared_ptr<const MediaInfo>> posedMedia;
  };
  /// By URL. The sources in a folder mostly name the same files, so they share one.
  using Resources = ConcurrentMap<Resource>;

  /// A folder that relative URLs start from.
  struct Base {
    const std::filesystem::path& folder;
    const std::filesystem::path& root;
    Resources& resources;
  };

  /// A URL that leads to this machine.
  struct LocalUrl {
    Base base;
    std::string_view relative;
    Resource& resource;
    const FileLookup& file;
  };

  Base baseAt(const std::filesystem::path& folder, const std::filesystem::path& root) const;
  Base baseOfInput() const;
  LocalUrl lookUpBelow(const Base& base, std::string_view relative) const;
  std::optional<LocalUrl> lookUp(std::string_view url) const;
  static std::optional<MediaFormat> claimedFormatOf(const LocalUrl& url);
  /// Null if the file is past the size limit.
  const MediaInfo* mediaOf(const LocalUrl& url) const;
  /// With a model's true bounds, which a plain check need not pay for.
  const MediaInfo* posedMediaOf(const LocalUrl& url) const;
  std::shared_ptr<const MediaInfo> examineWithFiles(const LocalUrl& model,
                                                    ModelBounds bounds) const;
  /// Gives the files that a valid model names.
  std::span<const GltfFile> checkOne(const ResourceUse& use, std::uint64_t leastBytes,
                                     const std::function<void(Finding)>& report) const;

  const CompileOptions& options_;
  FileSystem& files_;
  std::filesystem::path input_;
  Base base_;
};

}  // namespace worldc
