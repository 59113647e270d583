#include "worldc/validator/xml/decode.h"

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

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view kUtf8 = "UTF-8";

const XMLByte* bytesOf(const std::string& text) {
  return reinterpret_cast<const XMLByte*>(text.data());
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
    findings.report(
        {Code::EncodingMismatch,
         {&source, offsetIn(text, declared->value), declared->value.size()},
         fmt::format("the file declares {} but is saved as UTF-8", quote(declared->value)),
         "write encoding=\"UTF-8\""});
    return std::string(kUtf8);
  }
  return std::string(declared->value);
}

}  // namespace

bool decode(Source& source, Findings& findings) {
  startXerces();
  std::string& text = source.text;
  if (const std::string encoding = encodingOf(source, findings); encoding != kUtf8) {
    try {
      const xercesc::TranscodeFromStr wide(bytesOf(text), text.size(), encoding.c_str());
      const xercesc::TranscodeToStr narrow(wide.str(), wide.length(), kUtf8.data());
      text.assign(reinterpret_cast<const char*>(narrow.str()), narrow.length());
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
  }
  return true;
}

}  // namespace worldc::xml
