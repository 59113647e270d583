#include "worldc/validator/syntax/xml/prolog.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::xml {
namespace {

/// What follows the next `marker`; empty if there is none.
std::string_view skipPast(std::string_view text, std::string_view marker) {
  const std::size_t found = text.find(marker);
  return text.substr(found == std::string_view::npos ? text.size() : found + marker.size());
}

std::string_view skipSpace(std::string_view text) {
  return {std::ranges::find_if_not(text, isSpace), text.end()};
}

/// Takes ` name="value"` from the front of `rest`, if it stands there.
std::optional<std::string_view> takeSetting(std::string_view& rest, std::string_view name) {
  std::string_view next = skipSpace(rest);
  if (next.size() == rest.size() || !next.starts_with(name)) {
    return std::nullopt;
  }
  next = skipSpace(next.substr(name.size()));
  next = next.starts_with('=') ? skipSpace(next.substr(1)) : "";
  const bool quoted = next.starts_with('"') || next.starts_with('\'');
  const std::size_t end = quoted ? next.find(next.front(), 1) : std::string_view::npos;
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  rest = next.substr(end + 1);
  return next.substr(1, end - 1);
}

bool isEncodingName(std::string_view name) {
  return !name.empty() && isLetter(name.front()) && std::ranges::all_of(name, [](char c) {
    return isLetter(c) || isDigit(c) || c == '.' || c == '_' || c == '-';
  });
}

}  // namespace

XmlDeclaration readXmlDeclaration(std::string_view text) {
  constexpr std::string_view kStart = "<?xml";
  if (!text.starts_with(kStart)) {
    return {};
  }
  std::string_view rest = text.substr(0, text.find("?>")).substr(kStart.size());
  const auto version = takeSetting(rest, "version");
  const auto encoding = takeSetting(rest, "encoding");
  const std::string_view standalone = takeSetting(rest, "standalone").value_or("no");
  return {encoding, version == "1.0" && (!encoding || isEncodingName(*encoding)) &&
                        (standalone == "yes" || standalone == "no") && trim(rest).empty()};
}

std::string_view leadingDoctype(std::string_view text) {
  constexpr std::string_view kStart = "<!DOCTYPE";
  if (!equalIgnoringCase(text.substr(0, kStart.size()), kStart)) {
    return {};
  }
  std::string_view rest = text.substr(kStart.size());
  for (bool inSubset = false; !rest.empty();) {
    const std::string_view mark = rest.substr(0, 1);
    rest.remove_prefix(1);
    if (mark == ">" && !inSubset) {
      break;
    }
    if (mark == "\"" || mark == "'") {
      rest = skipPast(rest, mark);
    } else if (mark == "<" && rest.starts_with("!--")) {
      rest = skipPast(rest.substr(3), "-->");
    } else if (mark == "[" || mark == "]") {
      inSubset = mark == "[";
    }
  }
  return {text.data(), rest.data()};
}

std::optional<std::string_view> findRootName(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find('<'), text.size()));
    if (text.size() < 2) {
      return std::nullopt;
    }
    if (const std::string_view doctype = leadingDoctype(text); !doctype.empty()) {
      text.remove_prefix(doctype.size());
    } else if (text.starts_with("<!--")) {
      text = skipPast(text.substr(4), "-->");
    } else if (text[1] == '?' || text[1] == '!' || text[1] == '/') {
      text = skipPast(text.substr(2), text[1] == '?' ? "?>" : ">");
    } else {
      return text.substr(0, text.find_first_of(" \t\r\n>/=")).substr(1);
    }
  }
}

}  // namespace worldc::xml
