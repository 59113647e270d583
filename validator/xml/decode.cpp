#include "worldc/validator/xml/decode.h"

#include <algorithm>

#include <fmt/core.h>
#include <xercesc/framework/XMLRecognizer.hpp>
#include <xercesc/util/TransService.hpp>
#include <xercesc/util/XMLException.hpp>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/xerces.h"

namespace worldc::xml {
namespace {

using xercesc::XMLRecognizer;

constexpr std::string_view kUtf8 = Encoding::kUtf8;

const XMLByte* bytesOf(const std::string& text) {
  return reinterpret_cast<const XMLByte*>(text.data());
}

/// Throws `XMLException` if the text is not in the one encoding, or does not fit the other.
std::string transcode(const std::string& text, const char* from, const char* to) {
  const xercesc::TranscodeFromStr wide(bytesOf(text), text.size(), from);
  const xercesc::TranscodeToStr narrow(wide.str(), wide.length(), to);
  return {reinterpret_cast<const char*>(narrow.str()), narrow.length()};
}

/// As appendix F of XML 1.0 has it: the first bytes tell, and failing that the declaration.
std::string encodingOf(const Source& source, Findings& findings) {
  const std::string_view text = source.text;
  const auto family = XMLRecognizer::basicEncodingProbe(bytesOf(source.text), text.size());
  if (family != XMLRecognizer::UTF_8) {
    return toUtf8(XMLRecognizer::nameForEncoding(family));
  }
  const auto declared = text.starts_with("<?xml")
                            ? findRawAttribute(findMarkup(text)->text, "encoding")
                            : std::nullopt;
  if (!declared || equalIgnoringCase(declared->value, kUtf8)) {
    return std::string(kUtf8);
  }
  if (lowerCase(declared->value).starts_with("utf-16")) {
    const Place place = placeWithin(source, declared->value);
    findings.report(
        Finding{Code::EncodingMismatch, place,
                fmt::format("the file declares {} but is saved as UTF-8", quote(declared->value)),
                "write encoding=\"UTF-8\""}
            .breaking(Player::Webverse)
            .fixedBy({{place, std::string(kUtf8)}}));
    return std::string(kUtf8);
  }
  // ICU copies a name into a fixed buffer, which it sizes as if every character took one byte.
  std::string name(declared->value);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > '~'; }, '?');
  return name;
}

}  // namespace

bool decode(Source& source, Findings& findings) {
  startXerces();
  std::string& text = source.text;
  source.encoding.name = encodingOf(source, findings);
  if (const std::string& encoding = source.encoding.name; encoding != kUtf8) {
    try {
      text = transcode(text, encoding.c_str(), kUtf8.data());
    } catch (const xercesc::XMLException&) {
      text.clear();
      findings.report({Code::BadEncoding,
                       {&source},
                       fmt::format("the file cannot be read in its encoding, {}", quote(encoding)),
                       "save it as UTF-8"});
      return false;
    }
  }
  if (text.starts_with(kByteOrderMark)) {
    text.erase(0, kByteOrderMark.size());
    source.encoding.byteOrderMark = true;
  }
  return true;
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  std::string marked = std::string(encoding.byteOrderMark ? kByteOrderMark : "").append(text);
  if (encoding.name == kUtf8) {
    return marked;
  }
  startXerces();
  try {
    return transcode(marked, kUtf8.data(), encoding.name.c_str());
  } catch (const xercesc::XMLException&) {
    return std::nullopt;
  }
}

}  // namespace worldc::xml
