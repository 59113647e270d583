#pragma once

// What comes before the root. The encoding and the language are needed before a file is parsed.

#include <optional>
#include <string_view>

namespace worldc::xml {

struct XmlDeclaration {
  std::optional<std::string_view> encoding;
  bool regular = false;  ///< It is well-formed, and its version is 1.0.
};

/// Of the declaration that starts the text, if one does.
XmlDeclaration readXmlDeclaration(std::string_view text);

/// The DOCTYPE that starts the text, with its internal subset; empty if none does.
std::string_view leadingDoctype(std::string_view text);

/// The name in the first start tag of any text.
std::optional<std::string_view> findRootName(std::string_view text);

}  // namespace worldc::xml
