#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "worldc/format/model/world.h"

namespace worldc::publish {

/// Who fetches a file, which decides the names that it may have.
enum class Fetcher : std::uint8_t {
  Any,          ///< Any name within the site will do.
  Cache,        ///< WebVerse saves it under its URL, so that must be plain.
  ModelLoader,  ///< The same, and no two models may have one name, even in different folders.
  ScriptLoader,
};

Array bytesOf(std::string_view text);

/// Gives the files of a site their paths. A file keeps the one that it had wherever that works, as
/// scripts may compute it.
class SiteFiles {
 public:
  explicit SiteFiles(const World& world);

  /// Publishes the file that the URL leads to, once, and gives the URL for it. A remote or missing
  /// one stays where it is.
  Url add(const Url& url, Fetcher fetcher);
  /// The same, with other content.
  Url add(const Url& url, Fetcher fetcher, Array content);
  /// A model that the world did not have. Its name ends in its digest, so it clashes with no other
  /// world's.
  Url addNewModel(std::string_view name, const Array& content);
  void reserveModelName(const Url& remote);

  bool hasMoved(const Url& url) const;

  /// Code that WebVerse runs, with each quoted name of a file that has moved replaced.
  std::string relinked(std::string_view code);
  /// Whether a text has been made to follow the file.
  bool wasRelinked(const Url& url) const;
  /// Does the same to the scripts, pages and style sheets. The last call but for `wasRelinked`.
  std::vector<EmbeddedFile> take();

 private:
  /// The folder that a text's URLs start from, in the source and in the site.
  struct Base {
    std::string source;
    std::string site;
  };

  struct File {
    std::string sourceName;  ///< Empty if it is new.
    Fetcher fetcher;
    Array content;
  };

  std::string pathFor(std::string_view wanted, Fetcher fetcher);
  std::string relinked(std::string_view text, const Base& base);
  std::optional<std::string> newUrlFor(std::string_view written, const Base& base);

  const World& world_;
  std::map<std::string, File> files_;         ///< By path.
  std::map<std::string, std::string> paths_;  ///< By name in the world.
  std::set<std::string> lastSteps_;           ///< Of those names.
  std::set<std::string> relinked_;
  // In lower case, as Windows and macOS see them:
  std::set<std::string> sourceNames_;
  std::set<std::string> takenPaths_;
  std::set<std::string> takenModelNames_;
};

}  // namespace worldc::publish
