#pragma once

// URLs as authors write them, with spaces and other characters that a strict parser would refuse.

#include <string>
#include <string_view>

namespace worldc {

/// `https` of `https://host/a`; empty for a relative URL.
std::string_view schemeOf(std::string_view url);

/// Whether the URL has a scheme or a host.
bool isAbsoluteUrl(std::string_view url);

/// The URL without its query and fragment.
std::string_view pathOfUrl(std::string_view url);

/// Resolves `.` and `..` in a relative URL. An absolute one stays as it is.
std::string normalizeUrl(std::string_view url);

/// `url` as seen from the folder `base`, which is empty or ends in `/`.
std::string resolveUrl(std::string_view base, std::string_view url);

/// The folder that holds what the URL names: empty, or ending in `/`.
std::string_view folderOfUrl(std::string_view url);

/// A `%` that starts no escape stays as it is.
std::string percentDecode(std::string_view text);

/// The name of the file that a URL leads to: its path, decoded and normalised.
std::string fileNameOfUrl(std::string_view url);

}  // namespace worldc
