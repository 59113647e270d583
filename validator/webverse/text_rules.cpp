#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/schema/schema.h"
#include "worldc/validator/syntax/places.h"
#include "worldc/validator/syntax/xml/prolog.h"
#include "worldc/validator/webverse/rules.h"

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
                     fmt::format("WebVerse rejects a file encoded in {}", quote(encoding.name)),
                     "save it as UTF-8, with no byte order mark, and declare that encoding"});
    return false;
  }
  if (encoding.byteOrderMark) {
    findings.report({Code::WebverseEncoding,
                     {&source},
                     "WebVerse rejects a file that starts with a byte order mark",
                     "save it without one, as 'worldc fix' does for this target"});
  }
  return true;
}

void checkDeclaration(const Place& place, Findings& findings) {
  const std::string_view text = place.text();
  const auto encoding = xml::readXmlDeclaration(text).encoding;
  const bool reported = encoding && !place.source->encoding.byteOrderMark &&
                        !equalIgnoringCase(*encoding, Encoding::kUtf8);
  if (!reported && !equalIgnoringCase(text, kDeclaration) &&
      !equalIgnoringCase(text, kSingleQuotedDeclaration)) {
    findings.report(Finding{Code::WebverseDeclaration, place,
                            fmt::format("WebVerse rejects the XML declaration {}", quote(text)),
                            fmt::format("write exactly {}, or omit the declaration", kDeclaration)}
                        .fixedBy({{place, std::string(kDeclaration)}}));
  }
}

void checkProlog(const Source& source, Findings& findings) {
  const bool utf8 = checkEncoding(source, findings);
  for (const auto& [kind, span] : source.tree.nodes) {
    const Place place = placeWithin(source, span);
    if (kind == syntax::NodeKind::Doctype) {
      findings.report({Code::WebverseDeclaration, place, "WebVerse rejects a file with a DOCTYPE",
                       "remove it"});
    } else if (utf8 && place.text().starts_with("<?xml") && isSpace(place.text()[5])) {
      checkDeclaration(place, findings);
    }
  }
}

}  // namespace

std::vector<Place> findOldTypeNames(const Source& source) {
  const std::string_view text = source.text;
  const schema::Schema& latest = veml::grammarOf(veml::kLatestVersion).schema();
  const schema::SchemaType& entity = *latest.findType("entity");
  std::vector<Place> places;
  // The suffix's last letter is several times rarer than its first.
  const std::size_t last = veml::kOldTypeSuffix.size() - 1;
  for (std::size_t end = last;
       (end = text.find(veml::kOldTypeSuffix.back(), end)) != std::string_view::npos; ++end) {
    const std::size_t at = end - last;
    if (at == 0 || !isLetter(text[at - 1]) || !text.substr(at).starts_with(veml::kOldTypeSuffix)) {
      continue;
    }
    std::size_t longest = 0;
    for (const schema::SchemaType& type : latest.types) {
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
  const Source& source = subject.source;
  const syntax::Tree& tree = source.tree;
  checkProlog(source, findings);
  if (subject.version != veml::kLatestVersion) {
    return subject.version;
  }
  std::vector<Place> names = findOldTypeNames(source);
  const bool bare = tree.root().attributeCount == 0 && tree.declarationsOf(tree.root()).empty();
  if (bare && !names.empty() && subject.entityElements.empty()) {
    return veml::Version::V24;
  }
  // As the type of an entity, such a name has been reported already.
  std::erase_if(names, [&](const Place& name) {
    const syntax::Element* owner = tree.elementAt(name.offset);
    const std::string_view type = owner ? owner->attributeText("xsi:type") : "";
    return type.data() == name.text().data() && type.size() == name.length;
  });
  for (const Place& name : names) {
    findings.report(
        {Code::WebverseOldTypeName, name,
         fmt::format(
             "{} makes WebVerse {}", quote(name.text()),
             bare ? "read this file as VEML 2.4, and reject its types" : "reject a VEML 3.0 file"),
         "it searches the whole text for old type names, including comments and values; "
         "reword or remove this one"});
  }
  return subject.version;
}

}  // namespace worldc::webverse
