#include "worldc/validator/language.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/file/world_file.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/encoding.h"
#include "worldc/validator/syntax/parse.h"
#include "worldc/validator/syntax/xml/prolog.h"
#include "worldc/validator/veml/document.h"
#include "worldc/validator/xerces.h"
#include "worldc/validator/xml3d/dialect.h"

namespace worldc {
namespace {

constexpr std::size_t kBytesSniffed = 1024;

/// Also in a script or a comment, as a page may make its scene when it runs.
bool mentionsScene(std::string_view text) {
  constexpr std::size_t kLongestName = 63;
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    const std::string_view rest =
        text.substr(at + (text.substr(at).starts_with("</") ? 2 : 1), kLongestName);
    if (equalIgnoringCase(syntax::withoutPrefix(rest.substr(0, rest.find_first_of(" \t\r\n>/="))),
                          "xml3d")) {
      return true;
    }
  }
  return false;
}

Finding explainUnknownFormat(Source& source) {
  const auto finding = [&](std::string message, std::string help, Place place = {}) {
    place.source = &source;
    return Finding{Code::UnknownFormat, place, std::move(message), std::move(help)};
  };
  const std::string expected =
      "a source must have the root element <veml>, or contain an <xml3d> element";
  const std::string_view text = source.text;
  if (trim(text).empty()) {
    return finding("the file is empty", expected);
  }
  if (text.starts_with("version https://git-lfs")) {
    return finding("the file is a Git LFS pointer", "fetch its content with 'git lfs pull'");
  }
  if (source.name.ends_with(".js")) {
    return finding("a script cannot be checked by itself", "check the VEML file that lists it");
  }
  const auto root = xml::findRootName(text);
  if (!root) {
    return finding("the file contains no XML element", expected);
  }
  return finding(fmt::format("the root element {} is neither VEML nor XML3D", quote(*root)),
                 expected, placeWithin(source, *root));
}

}  // namespace

std::optional<Language> parseSource(Source& source, const Limits& limits, Faults& faults) {
  if (!syntax::decode(source, faults)) {
    return std::nullopt;
  }
  if (source.text.substr(0, kBytesSniffed).find('\0') != std::string_view::npos) {
    const bool compiled = startsLikeWorld(source.text);
    source.replaceText({});  // There is no line worth showing.
    faults.push_back(
        {Code::UnknownFormat,
         {&source},
         compiled ? "the file is a compiled world, not a source" : "the file is binary",
         compiled ? "'worldc info' opens it and checks that it is intact" : ""});
    return std::nullopt;
  }
  const auto root = xml::findRootName(source.text);
  const std::string_view name = root ? syntax::withoutPrefix(*root) : "";
  if (name == "veml" || name == "VEML") {
    syntax::parse(source, veml::parseOptions(limits));
    return Language::Veml;
  }
  if (const auto markup = markupOfXml3d(source)) {
    syntax::parse(source, xml3d::parseOptions(*markup, limits));
    return Language::Xml3d;
  }
  faults.push_back(explainUnknownFormat(source));
  return std::nullopt;
}

void preloadGrammar(const std::function<std::string()>& readStart) {
  startXerces();
  const std::string start = readStart();
  const std::size_t stem = start.find(veml::kNamespaceStem);
  if (stem != std::string::npos) {
    if (const auto version =
            meaningOf<veml::Version>(start.substr(stem + veml::kNamespaceStem.size(), 3))) {
      veml::grammarOf(*version);
    }
  } else if (mentionsScene(start)) {
    xml3d::grammar();
  }
}

std::optional<syntax::Markup> markupOfXml3d(const Source& source) {
  if (!mentionsScene(source.text)) {
    return std::nullopt;
  }
  // A browser goes by the file's name, so the content decides only where that says nothing.
  const std::string name = lowerCase(source.name);
  const auto root = xml::findRootName(source.text);
  if (name.ends_with(".html") || name.ends_with(".htm") || !root) {
    return syntax::Markup::Html;
  }
  if (syntax::withoutPrefix(*root) == "xml3d") {
    return syntax::Markup::Xml;
  }
  const bool isXml =
      name.ends_with(".xhtml") || name.ends_with(".xml") || source.text.starts_with("<?xml");
  return isXml ? syntax::Markup::Xhtml : syntax::Markup::Html;
}

}  // namespace worldc
