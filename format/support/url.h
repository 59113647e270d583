#pragma once

// URLs as authors write them, with spaces and other characters that a strict parser would refuse.

#include <algorithm>
#include <string>
#include <string_view>

namespace worldc {

/// `https` of `https://host/a`; empty for a relative URL.
std::string_view schemeOf(std::string_view url);

/// Whether the URL has a scheme or a host.
bool isAbsoluteUrl(std::string_view url);

bool isDataUrl(std::string_view url);

/// The URL without its query and fragment.
std::string_view pathOfUrl(std::string_view url);

/// Resolves `.` and `..` in a relative URL. An absolute one stays as it is.
std::string normalizeUrl(std::string_view url);

/// `url` as seen from the folder `base`, which is empty or ends in `/`.
std::string resolveUrl(std::string_view base, std::string_view url);

/// The folder that holds what the URL names: empty, or ending in `/`.
std::string_view folderOfUrl(std::string_view url);

/// Writes each byte that `isReserved` holds for as `%XX`.
template <class Predicate>
std::string percentEncode(std::string_view text, Predicate isReserved) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded(text.begin(), std::ranges::find_if(text, isReserved));
  for (const char c : text.substr(encoded.size())) {
    if (const auto byte = static_cast<unsigned char>(c); isReserved(c)) {
      encoded += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    } else {
      encoded += c;
    }
  }
  return encoded;
}

/// A `%` that starts no escape stays as it is.
std::string percentDecode(std::string_view text);

/// The name of the file that a URL leads to: its path, decoded and normalised.
std::string fileNameOfUrl(std::string_view url);

}  // namespace worldc
