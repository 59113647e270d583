#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace worldc::lsp {

/// Nothing unless it is a `file:` URI of this machine.
std::optional<std::filesystem::path> pathOfUri(std::string_view uri);

/// Names files as the editor does, which may be through a link.
class Uris {
 public:
  /// For a document or a folder that is open.
  void add(const std::string& uri, const std::filesystem::path& real);
  void remove(const std::string& uri);

  /// Null if it was not added.
  const std::filesystem::path* fileOf(const std::string& uri) const;
  std::string uriOf(const std::filesystem::path& real) const;

 private:
  std::map<std::string, std::filesystem::path> files_;
  std::map<std::filesystem::path, std::string> uris_;
};

}  // namespace worldc::lsp
