#include "worldc/validator/language.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/file/world_file.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml/decode.h"
#include "worldc/validator/xml/markup.h"

namespace worldc {
namespace {

constexpr std::size_t kBytesSniffed = 1024;

bool mentionsScene(std::string_view text) {
  constexpr std::string_view kName = "xml3d";
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    if (equalIgnoringCase(xml::withoutPrefix(xml::tagName(text.substr(at, 64))), kName)) {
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
  const std::string expected = "a world's source starts with <veml>, or holds an <xml3d>";
  const std::string_view text = source.text;
  if (trim(text).empty()) {
    return finding("the file is empty", expected);
  }
  if (text.starts_with("version https://git-lfs")) {
    return finding("the file is a Git LFS pointer", "fetch its content with 'git lfs pull'");
  }
  const auto root = xml::findRootTag(text);
  if (!root) {
    return finding("the file holds no XML element", expected);
  }
  const std::string_view name = xml::tagName(*root);
  return finding(fmt::format("the root element {} is not that of a world", quote(name)), expected,
                 {nullptr, xml::offsetIn(text, name), name.size()});
}

}  // namespace

std::optional<Language> decodeAndIdentify(Source& source, Findings& findings) {
  if (!xml::decode(source, findings)) {
    return std::nullopt;
  }
  if (std::string_view(source.text).substr(0, kBytesSniffed).find('\0') != std::string_view::npos) {
    const bool compiled = startsLikeWorld(source.text);
    source.text.clear();  // There is no line worth showing.
    findings.report({Code::UnknownFormat,
                     {&source},
                     compiled ? "the file is a compiled world, not a source" : "the file is binary",
                     compiled ? "'worldc info' opens it and checks that it is whole" : ""});
    return std::nullopt;
  }
  const auto root = xml::findRootTag(source.text);
  const std::string_view name = root ? xml::withoutPrefix(xml::tagName(*root)) : "";
  if (name == "veml" || name == "VEML") {
    return Language::Veml;
  }
  if (hostOfXml3d(source)) {
    return Language::Xml3d;
  }
  findings.report(explainUnknownFormat(source));
  return std::nullopt;
}

std::optional<xml3d::Host> hostOfXml3d(const Source& source) {
  if (!mentionsScene(source.text)) {
    return std::nullopt;
  }
  // A browser goes by the file's name, so the content decides only where that says nothing.
  const std::string name = lowerCase(source.name);
  const auto root = xml::findRootTag(source.text);
  if (name.ends_with(".html") || name.ends_with(".htm") || !root) {
    return xml3d::Host::Html;
  }
  if (xml::withoutPrefix(xml::tagName(*root)) == "xml3d") {
    return xml3d::Host::Xml;
  }
  const bool isXml =
      name.ends_with(".xhtml") || name.ends_with(".xml") || source.text.starts_with("<?xml");
  return isXml ? xml3d::Host::Xhtml : xml3d::Host::Html;
}

}  // namespace worldc
