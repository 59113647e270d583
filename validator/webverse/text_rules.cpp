#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/webverse/webverse.h"
#include "worldc/validator/xml/places.h"
#include "worldc/validator/xml/violations.h"

namespace worldc::webverse {
namespace {

constexpr std::string_view kDeclaration = R"(<?xml version="1.0" encoding="UTF-8"?>)";
constexpr std::string_view kSingleQuotedDeclaration = "<?xml version='1.0' encoding='UTF-8'?>";

/// Whether the file is in the encoding that WebVerse reads.
bool checkEncoding(const Source& source, Findings& findings) {
  const Encoding& encoding = source.encoding;
  if (encoding.name != Encoding::kUtf8) {
    findings.report({Code::WebverseEncoding,
                     {&source},
                     fmt::format("WebVerse refuses a file in {}", quote(encoding.name)),
                     "save it as UTF-8, with no byte order mark, and declare that"});
    return false;
  }
  if (encoding.byteOrderMark) {
    findings.report({Code::WebverseEncoding,
                     {&source},
                     "WebVerse refuses a file that starts with a byte order mark",
                     "save it without one, as 'worldc fix' does for this target"});
  }
  return true;
}

void checkDeclaration(const Place& place, Findings& findings) {
  const std::string_view text = place.text();
  const auto encoding = xml::findRawAttribute(text, "encoding");
  const bool reported = encoding && !place.source->encoding.byteOrderMark &&
                        !equalIgnoringCase(encoding->value, Encoding::kUtf8);
  if (!reported && !equalIgnoringCase(text, kDeclaration) &&
      !equalIgnoringCase(text, kSingleQuotedDeclaration)) {
    findings.report(Finding{Code::WebverseDeclaration, place,
                            fmt::format("WebVerse refuses the XML declaration {}", quote(text)),
                            fmt::format("write exactly {}, or none", kDeclaration)}
                        .fixedBy({{place, std::string(kDeclaration)}}));
  }
}

void checkProlog(const xml::Tree& tree, Findings& findings) {
  const Source& source = *tree.source;
  const bool utf8 = checkEncoding(source, findings);
  std::string_view prolog = std::string_view(source.text).substr(0, tree.root().offset);
  while (const auto markup = xml::findMarkup(prolog)) {
    const Place place = placeWithin(source, markup->text);
    if (markup->kind == xml::MarkupKind::Doctype) {
      findings.report({Code::WebverseDeclaration, place, "WebVerse refuses a file with a DOCTYPE",
                       "remove it"});
    } else if (utf8 && xml::tagName(markup->text) == "?xml") {
      checkDeclaration(place, findings);
    }
    prolog = xml::after(prolog, markup->text);
  }
}

}  // namespace

std::vector<Place> findOldTypeNames(const Source& source) {
  const std::string_view text = source.text;
  const xml::Schema& latest = veml::grammarOf(veml::kLatestVersion).schema();
  const xml::SchemaType& entity = *latest.findType("entity");
  std::vector<Place> places;
  for (std::size_t at = text.find(veml::kOldTypeSuffix); at != std::string_view::npos;
       at = text.find(veml::kOldTypeSuffix, at + 1)) {
    if (at == 0 || !isLetter(text[at - 1])) {
      continue;
    }
    std::size_t longest = 0;
    for (const xml::SchemaType& type : latest.types) {
      if (text.substr(0, at).ends_with(type.name) && !type.abstract && &type != &entity &&
          type.isOrExtends(entity)) {
        longest = std::max(longest, type.name.size());
      }
    }
    if (longest > 0) {
      places.push_back({&source, at - longest, longest + veml::kOldTypeSuffix.size()});
    }
  }
  return places;
}

veml::Version checkText(const Subject& subject, Findings& findings) {
  checkProlog(subject.tree, findings);
  if (subject.version != veml::kLatestVersion) {
    return subject.version;
  }
  const Source& source = *subject.tree.source;
  std::vector<Place> names = findOldTypeNames(source);
  const bool bare = xml::rawAttributes(xml::startTagOf(source, subject.tree.root()).text).empty();
  if (bare && !names.empty() && subject.entityElements.empty()) {
    return veml::Version::V24;
  }
  // As the type of an entity, such a name has been reported already.
  std::erase_if(names, [&](const Place& name) {
    const std::string_view before = std::string_view(source.text).substr(0, name.offset - 1);
    const auto owner =
        std::ranges::upper_bound(subject.tree.elements, name.offset, {}, &xml::Element::offset);
    return before.ends_with("xsi:type=") && owner != subject.tree.elements.begin() &&
           xml::typeNameOf(*(owner - 1)) == name.text();
  });
  for (const Place& name : names) {
    findings.report(
        {Code::WebverseOldTypeName, name,
         fmt::format("{} makes WebVerse {}", quote(name.text()),
                     bare ? "read this file as VEML 2.4, and refuse its types"
                          : "refuse a file of VEML 3.0"),
         "it searches the whole text for the old types' names, comments and values too; "
         "reword or remove this one"});
  }
  return subject.version;
}

}  // namespace worldc::webverse
