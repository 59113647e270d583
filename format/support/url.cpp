#include "worldc/format/support/url.h"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "worldc/format/support/text.h"

namespace worldc {

std::string_view schemeOf(std::string_view url) {
  const auto* end = std::find_if_not(url.begin(), url.end(), [](char c) {
    return isLetter(c) || isDigit(c) || c == '+' || c == '-' || c == '.';
  });
  const bool named = end != url.end() && *end == ':' && isLetter(url.front());
  return named ? std::string_view(url.begin(), end) : "";
}

bool isAbsoluteUrl(std::string_view url) { return url.starts_with("//") || !schemeOf(url).empty(); }

bool isDataUrl(std::string_view url) { return equalIgnoringCase(schemeOf(url), "data"); }

std::string_view pathOfUrl(std::string_view url) { return url.substr(0, url.find_first_of("?#")); }

std::string normalizeUrl(std::string_view url) {
  if (isAbsoluteUrl(url)) {
    return std::string(url);
  }
  const std::string_view path = pathOfUrl(url);
  std::string normal = std::filesystem::path(path).lexically_normal().generic_string();
  if (isAbsoluteUrl(normal)) {
    normal.insert(0, "./");  // Or the file `./a:b` would turn into a scheme.
  }
  return normal.append(url.substr(path.size()));
}

std::string resolveUrl(std::string_view base, std::string_view url) {
  if (isAbsoluteUrl(url) || !isAbsoluteUrl(base)) {
    return normalizeUrl(std::string(isAbsoluteUrl(url) ? "" : base).append(url));
  }
  const std::size_t pathStart = std::min(base.find('/', base.find("//") + 2), base.size());
  const std::string path =
      std::string(url.starts_with('/') ? "" : base.substr(pathStart)).append(url);
  return std::string(base.substr(0, pathStart)).append(normalizeUrl(path));
}

std::string_view folderOfUrl(std::string_view url) {
  return url.substr(0, pathOfUrl(url).rfind('/') + 1);
}

std::string percentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::uint8_t byte = 0;
    const char* const digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte != 0) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

std::string fileNameOfUrl(std::string_view url) {
  const std::string name = percentDecode(pathOfUrl(url));
  return isAbsoluteUrl(url) ? name : std::filesystem::path(name).lexically_normal().string();
}

}  // namespace worldc
