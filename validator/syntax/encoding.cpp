#include "worldc/validator/syntax/encoding.h"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <xercesc/framework/XMLRecognizer.hpp>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/converter_tables.h"
#include "worldc/validator/syntax/xml/prolog.h"
#include "worldc/validator/xerces.h"

namespace worldc::syntax {
namespace {

using xercesc::XMLRecognizer;

constexpr std::string_view kUtf8 = Encoding::kUtf8;

const XMLByte* bytesOf(std::string_view text) {
  return reinterpret_cast<const XMLByte*>(text.data());
}

/// It stops at what it cannot convert, where by default ICU would put a substitute.
icu::LocalUConverterPointer openConverter(std::string name, UErrorCode& status) {
  constexpr std::string_view kUcs4 = "UCS-4 (";  // Xerces's name, which goes on with a byte order.
  if (name.starts_with(kUcs4)) {
    name.replace(0, kUcs4.size(), "UTF-32 (");
  }
  loadConverterTables();
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  ucnv_setFromUCallBack(converter.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
  return converter;
}

/// Nothing if the text is not in the one encoding, or does not fit the other.
std::optional<std::string> transcode(std::string_view text, const char* from, const char* to) {
  constexpr std::size_t kBlock = 4096;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer decoder = openConverter(from, status);
  const icu::LocalUConverterPointer encoder = openConverter(to, status);
  std::array<UChar, kBlock> pivot{};
  UChar* pivotRead = pivot.data();
  UChar* pivotWritten = pivot.data();
  std::array<char, kBlock> block{};
  const char* read = text.data();
  std::string converted;
  while (U_SUCCESS(status) != 0) {
    char* written = block.data();
    ucnv_convertEx(encoder.getAlias(), decoder.getAlias(), &written, block.data() + kBlock, &read,
                   text.data() + text.size(), pivot.data(), &pivotRead, &pivotWritten,
                   pivot.data() + kBlock, /*reset=*/0, /*flush=*/1, &status);
    converted.append(block.data(), written);
    if (U_SUCCESS(status) != 0) {
      return converted;
    }
    if (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
    }
  }
  return std::nullopt;
}

/// What follows `name=` in a tag, without its quotes. Other attributes' values are passed over.
std::optional<std::string_view> valueInTag(std::string_view tag, std::string_view name) {
  for (std::size_t equals = tag.find('='); equals != std::string_view::npos;
       equals = tag.find('=')) {
    const std::string_view before = trim(tag.substr(0, equals));
    tag = trim(tag.substr(equals + 1));
    const bool isQuoted = tag.starts_with('"') || tag.starts_with('\'');
    const std::size_t end =
        std::min(isQuoted ? tag.find(tag.front(), 1) : tag.find_first_of(" \t\r\n;"), tag.size());
    if (before.substr(before.find_last_of(" \t\r\n;\"'") + 1) == name) {
      return trim(tag.substr(0, end).substr(isQuoted ? 1 : 0));
    }
    tag.remove_prefix(end);
  }
  return std::nullopt;
}

/// The label in a page's first `<meta charset>`, or in its `http-equiv` forerunner.
std::string charsetOfPage(std::string_view page) {
  constexpr std::size_t kBytesScanned = 16 << 10;
  const std::string start = lowerCase(page.substr(0, kBytesScanned));
  for (std::size_t at = start.find('<'); at != std::string::npos; at = start.find('<', at)) {
    const bool isComment = start.compare(at, 4, "<!--") == 0;
    const std::size_t end = start.find(isComment ? "-->" : ">", at);
    if (const std::string_view tag = std::string_view(start).substr(at, end - at);
        tag.starts_with("<meta")) {
      const bool isHeader = valueInTag(tag, "http-equiv") == "content-type";
      if (const auto label =
              valueInTag(isHeader ? valueInTag(tag, "content").value_or("") : tag, "charset")) {
        return std::string(label->substr(0, label->find('/')));
      }
    }
    at = end;
  }
  return {};
}

/// Nothing if a browser would read the page as it does without its label.
std::optional<std::string> encodingOfPage(const Source& source) {
  const std::string name = lowerCase(source.name);
  if ((!name.ends_with(".html") && !name.ends_with(".htm")) ||
      source.text.starts_with(kByteOrderMark)) {
    return std::nullopt;
  }
  const std::string label = charsetOfPage(source.text);
  if (label.starts_with("utf") || label.starts_with("unicode")) {
    return std::string(kUtf8);  // The label could not have been read in a wider encoding.
  }
  constexpr auto kWestern =
      words("iso-8859-1", "iso8859-1", "iso_8859-1", "latin1", "l1", "ascii", "us-ascii");
  if (std::ranges::count(kWestern, label) != 0) {
    return "windows-1252";
  }
  constexpr std::size_t kLongestLabel = 32;
  const bool isKnown = !label.empty() && label.size() <= kLongestLabel && isPlainAscii(label) &&
                       transcode("<", label.c_str(), kUtf8.data()) == "<";
  return isKnown ? std::optional(label) : std::nullopt;
}

/// As appendix F of XML 1.0 has it: the first bytes tell, and failing that the declaration.
std::string encodingOf(const Source& source, Faults& faults) {
  const std::string_view text = source.text;
  const auto family = XMLRecognizer::basicEncodingProbe(bytesOf(source.text), text.size());
  if (family != XMLRecognizer::UTF_8) {
    return toUtf8(XMLRecognizer::nameForEncoding(family));
  }
  if (std::optional<std::string> labelled = encodingOfPage(source)) {
    return std::move(*labelled);
  }
  const auto declared = xml::readXmlDeclaration(text).encoding;
  if (!declared || equalIgnoringCase(*declared, kUtf8)) {
    return std::string(kUtf8);
  }
  if (lowerCase(*declared).starts_with("utf-16")) {
    const Place place = placeWithin(source, *declared);
    faults.push_back(
        Finding{Code::EncodingMismatch, place,
                fmt::format("the file declares {} but is saved as UTF-8", quote(*declared)),
                "write encoding=\"UTF-8\""}
            .breaking(Player::Webverse)
            .fixedBy({{place, std::string(kUtf8)}}));
    return std::string(kUtf8);
  }
  // Messages show the name, and nothing tells what its other bytes mean.
  std::string name(*declared);
  std::ranges::replace_if(
      name, [](unsigned char c) { return c > '~'; }, '?');
  return name;
}

}  // namespace

[[gnu::weak]] void loadConverterTables() {}

bool decode(Source& source, Faults& faults) {
  std::string_view& text = source.text;
  source.encoding.name = encodingOf(source, faults);
  if (const std::string& encoding = source.encoding.name; encoding != kUtf8) {
    std::optional<std::string> decoded = transcode(text, encoding.c_str(), kUtf8.data());
    // A declaration that names, say, EBCDIC cannot be right if it was legible as ASCII.
    constexpr std::string_view kDeclaration = "<?xml";
    if (!decoded || (text.starts_with(kDeclaration) && !decoded->starts_with(kDeclaration))) {
      source.replaceText({});
      faults.push_back({Code::BadEncoding,
                        {&source},
                        fmt::format("the file cannot be read in its encoding, {}", quote(encoding)),
                        "save it as UTF-8"});
      return false;
    }
    source.replaceText(std::move(*decoded));
  }
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
    source.encoding.byteOrderMark = true;
  }
  return true;
}

std::optional<std::string> encode(std::string_view text, const Encoding& encoding) {
  std::string marked = std::string(encoding.byteOrderMark ? kByteOrderMark : "").append(text);
  if (encoding.name == kUtf8) {
    return marked;
  }
  return transcode(marked, kUtf8.data(), encoding.name.c_str());
}

}  // namespace worldc::syntax
