#include "worldc/cli/lsp/uris.h"

#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc::lsp {
namespace {

std::string encodeUriPath(std::string_view path) {
  return percentEncode(path, [](char c) {
    return !isLetter(c) && !isDigit(c) &&
           std::string_view("/-._~").find(c) == std::string_view::npos;
  });
}

}  // namespace

std::optional<std::filesystem::path> pathOfUri(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (equalIgnoringCase(uri.substr(0, start.size()), start)) {
      const std::string path = percentDecode(uri.substr(start.size() - 1));
      return path.starts_with("//") || path.find('\0') != std::string::npos
                 ? std::nullopt
                 : std::optional<std::filesystem::path>(path);
    }
  }
  return std::nullopt;
}

void Uris::add(const std::string& uri, const std::filesystem::path& real) {
  files_[uri] = real;
  uris_[real] = uri;
}

void Uris::remove(const std::string& uri) {
  if (const auto removed = files_.extract(uri)) {
    uris_.erase(removed.mapped());
  }
  for (const auto& [other, real] : files_) {
    uris_.try_emplace(real, other);
  }
}

const std::filesystem::path* Uris::fileOf(const std::string& uri) const {
  const auto found = files_.find(uri);
  return found == files_.end() ? nullptr : &found->second;
}

std::string Uris::uriOf(const std::filesystem::path& real) const {
  for (std::filesystem::path known = real; known.has_relative_path(); known = known.parent_path()) {
    if (const auto found = uris_.find(known); found != uris_.end()) {
      const std::string& uri = found->second;
      return uri.substr(0, uri.find_last_not_of('/') + 1) +
             encodeUriPath(real.native().substr(known.native().size()));
    }
  }
  return "file://" + encodeUriPath(real.native());
}

}  // namespace worldc::lsp
