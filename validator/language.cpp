#include "worldc/validator/language.h"

#include <fmt/core.h>

#include "worldc/format/file/world_file.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml/decode.h"
#include "worldc/validator/xml/markup.h"

namespace worldc {
namespace {

constexpr std::size_t kBytesSniffed = 1024;

Finding explainUnknownFormat(Source& source) {
  const auto finding = [&](std::string message, std::string help, Place place = {}) {
    place.source = &source;
    return Finding{Code::UnknownFormat, place, std::move(message), std::move(help)};
  };
  const std::string expected = "a world's source starts with <veml>";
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
  findings.report(explainUnknownFormat(source));
  return std::nullopt;
}

}  // namespace worldc
