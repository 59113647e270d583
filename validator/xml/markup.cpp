#include "worldc/validator/xml/markup.h"

#include <algorithm>

#include "worldc/format/support/text.h"

namespace worldc::xml {
namespace {

constexpr bool isQuote(char c) { return c == '"' || c == '\''; }
constexpr bool endsName(char c) { return isSpace(c) || c == '>' || c == '/' || c == '='; }

/// The offset just past the next `end`, or the text's size.
template <class Ending>
std::size_t past(std::string_view text, Ending end, std::size_t endSize, std::size_t from) {
  const std::size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + endSize;
}

std::size_t tagLength(std::string_view text) {
  for (std::size_t i = 1; i < text.size();) {
    const char c = text[i++];
    if (c == '>') {
      return i;
    }
    if (isQuote(c)) {
      i = past(text, c, 1, i);
    }
  }
  return text.size();
}

std::size_t doctypeLength(std::string_view text) {
  bool inSubset = false;
  for (std::size_t i = 1; i < text.size();) {
    const char c = text[i++];
    if (c == '>' && !inSubset) {
      return i;
    }
    if (isQuote(c)) {
      i = past(text, c, 1, i);
    } else if (c == '<' && text.substr(i).starts_with("!--")) {
      i = past(text, "-->", 3, i + 3);
    } else if (c == '[' || c == ']') {
      inSubset = c == '[';
    }
  }
  return text.size();
}

Markup declarationAt(std::string_view text) {
  if (text.starts_with("<!--")) {
    return {MarkupKind::Other, text.substr(0, past(text, "-->", 3, 4))};
  }
  if (text.starts_with("<![CDATA[")) {
    return {MarkupKind::Other, text.substr(0, past(text, "]]>", 3, 0))};
  }
  if (equalIgnoringCase(text.substr(0, 9), "<!DOCTYPE")) {
    return {MarkupKind::Doctype, text.substr(0, doctypeLength(text))};
  }
  return {MarkupKind::Other, text.substr(0, past(text, '>', 1, 0))};
}

template <class Predicate>
std::string_view takeUntil(std::string_view& text, Predicate stop) {
  const std::string_view taken(text.begin(), std::find_if(text.begin(), text.end(), stop));
  text.remove_prefix(taken.size());
  return taken;
}

void skipSpace(std::string_view& text) {
  takeUntil(text, [](char c) { return !isSpace(c); });
}

/// HTML lets a value go without quotes.
std::string_view takeValue(std::string_view& text) {
  if (text.empty() || !isQuote(text.front())) {
    return takeUntil(text, [](char c) { return isSpace(c) || c == '>'; });
  }
  const std::size_t end = std::min(text.find(text.front(), 1), text.size());
  const std::string_view value = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return value;
}

}  // namespace

std::optional<Markup> findMarkup(std::string_view text) {
  text.remove_prefix(std::min(text.find('<'), text.size()));
  if (text.size() < 2) {
    return std::nullopt;
  }
  switch (text[1]) {
    case '!': return declarationAt(text);
    case '?': return Markup{MarkupKind::Other, text.substr(0, past(text, "?>", 2, 2))};
    case '/': return Markup{MarkupKind::EndTag, text.substr(0, past(text, '>', 1, 2))};
    default:
      const std::string_view tag = text.substr(0, tagLength(text));
      return Markup{tag.ends_with("/>") ? MarkupKind::EmptyTag : MarkupKind::StartTag, tag};
  }
}

std::optional<std::string_view> findRootTag(std::string_view text) {
  while (const auto markup = findMarkup(text)) {
    if (markup->opensElement()) {
      return markup->text;
    }
    text = after(text, markup->text);
  }
  return std::nullopt;
}

std::string_view leadingElement(std::string_view text) {
  // Only tags of its own name are counted, since HTML leaves others open.
  const std::string_view name = tagName(text);
  std::string_view rest = text;
  std::size_t depth = 0;
  while (const auto markup = findMarkup(rest)) {
    rest = after(rest, markup->text);
    if (equalIgnoringCase(tagName(markup->text), name)) {
      depth += markup->kind == MarkupKind::StartTag ? 1 : 0;
      depth -= markup->kind == MarkupKind::EndTag ? 1 : 0;
    }
    if (depth == 0) {
      return text.substr(0, offsetIn(text, rest));
    }
  }
  return text;
}

std::string_view tagName(std::string_view tag) {
  tag.remove_prefix(tag.starts_with("</") ? 2 : 1);
  return takeUntil(tag, endsName);
}

std::vector<RawAttribute> rawAttributes(std::string_view tag) {
  std::vector<RawAttribute> attributes;
  std::string_view rest = after(tag, tagName(tag));
  while (true) {
    takeUntil(rest, [](char c) { return !endsName(c); });
    if (rest.empty()) {
      return attributes;
    }
    RawAttribute attribute{takeUntil(rest, endsName)};
    attribute.value = rest.substr(0, 0);
    skipSpace(rest);
    if (rest.starts_with('=')) {
      rest.remove_prefix(1);
      skipSpace(rest);
      attribute.value = takeValue(rest);
    }
    attributes.push_back(attribute);
  }
}

std::optional<RawAttribute> findRawAttribute(std::string_view tag, std::string_view name) {
  const std::vector<RawAttribute> attributes = rawAttributes(tag);
  const auto found = std::ranges::find(attributes, name, &RawAttribute::name);
  return found == attributes.end() ? std::nullopt : std::optional(*found);
}

}  // namespace worldc::xml
