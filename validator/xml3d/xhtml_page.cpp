#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <utf8.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/page.h"

namespace worldc::xml3d {
namespace {

/// The entity as character numbers, or nothing if HTML does not know it either.
std::string numericForm(std::string_view reference) {
  const std::string decoded = decodeHtmlEntity(reference);
  std::string numeric;
  if (!decoded.ends_with(';')) {
    for (const char32_t character : utf8::utf8to32(decoded)) {
      numeric += fmt::format("&#{};", static_cast<std::uint32_t>(character));
    }
  }
  return numeric;
}

/// Browsers know HTML's entities in XHTML without reading its DTD.
std::vector<xml::Edit> entityEdits(std::string_view text) {
  std::vector<xml::Edit> edits;
  std::map<std::string_view, std::string> known;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    const auto* end = std::find_if_not(text.begin() + at + 1, text.end(),
                                       [](char c) { return isLetter(c) || isDigit(c); });
    if (end == text.end() || *end != ';') {
      continue;
    }
    const std::string_view reference(text.begin() + at, end + 1);
    const auto [entry, added] = known.try_emplace(reference);
    if (added) {
      entry->second = numericForm(reference);
    }
    if (!entry->second.empty()) {
      edits.push_back({at, reference.size(), entry->second});
    }
  }
  return edits;
}

/// The text of a `<style>` as it stands in the page.
std::string_view rawSheet(std::string_view page, const xml::Element& style) {
  const xml::Markup tag = *xml::findMarkup(page.substr(style.offset));
  const std::string_view rest =
      tag.kind == xml::MarkupKind::StartTag ? xml::after(page, tag.text) : "";
  return rest.substr(0, rest.find("</"));
}

void copyElement(std::string_view page, const xml::Element& element, PageWriter& writer) {
  const std::string_view local = xml::withoutPrefix(element.name);
  const std::string name =
      fmt::format("{}{}", element.space == xml::Namespace::Sim ? "sim:" : "", local);
  if (name == "template") {
    return;
  }
  if (name == "style") {
    writer.addStyleSheet(rawSheet(page, element));
  }
  writer.open(name, element.offset);
  for (const xml::Attribute& attribute : element.attributes()) {
    writer.attribute(attribute.name, attribute.value);
  }
  writer.text(element.text);
  for (const xml::Element& child : element.children()) {
    copyElement(page, child, writer);
  }
  writer.close(name);
}

}  // namespace

std::optional<Page> readXhtmlPage(const Source& source, const ReadContext& context) {
  const std::optional<xml::Tree> tree =
      xml::parse(source, dialectWith(entityEdits(source.text)), context);
  if (!tree) {
    return std::nullopt;
  }
  PageWriter writer;
  copyElement(source.text, tree->root(), writer);
  return std::move(writer).finish();
}

}  // namespace worldc::xml3d
