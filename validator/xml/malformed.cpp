#include "worldc/validator/xml/malformed.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8.h>
#include <xercesc/framework/XMLErrorCodes.hpp>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/places.h"

namespace worldc::xml {
namespace {

using xercesc::XMLErrs;

/// Xerces reports a fault where it notices it, which is often past the cause.
enum class Cause : std::uint8_t { Here, LastTag, LastAmpersand, LastComment };

struct Wording {
  XMLErrs::Codes code;
  Cause cause;
  std::string_view message;  ///< `{}` stands for the text at the cause.
  std::string_view help;
};

constexpr std::string_view kEscapeAmpersand = "write a plain '&' as '&amp;'";
constexpr std::string_view kStraightQuotes = "write name=\"value\", with straight quotes";
constexpr std::string_view kOneRoot = "a file has one root element, with only comments around it";
constexpr std::string_view kDeclarationFirst = "remove everything before '<?xml', blank lines too";

constexpr auto kWordings = std::to_array<Wording>({
    {XMLErrs::AttrAlreadyUsedInSTag, Cause::LastTag, "'{}' has the same attribute twice"},
    {XMLErrs::BadSequenceInCharData, Cause::Here, "text cannot hold ']]>'", "write ']]&gt;'"},
    {XMLErrs::BracketInAttrValue, Cause::Here, "an attribute's value cannot hold '<'",
     "look for a missing closing quote before it, or write '&lt;'"},
    {XMLErrs::EntityNotFound, Cause::LastAmpersand,
     "'{};' is not one of the five names that XML has for characters, and no DTD is read",
     "write the character itself, or its number as in '&#160;'"},
    {XMLErrs::ExpectedAttrName, Cause::Here, "expected an attribute or the end of the tag"},
    {XMLErrs::ExpectedAttrValue, Cause::Here, "an attribute's value lacks its quotes",
     kStraightQuotes},
    {XMLErrs::ExpectedCommentOrCDATA, Cause::LastTag,
     "'<!' must start a comment or a CDATA section"},
    {XMLErrs::ExpectedCommentOrPI, Cause::Here, "there is more after the root element", kOneRoot},
    {XMLErrs::ExpectedElementName, Cause::LastTag, "expected a name after '<'",
     "write a plain '<' as '&lt;'"},
    {XMLErrs::ExpectedEntityRefName, Cause::LastAmpersand, "this '&' starts no entity",
     kEscapeAmpersand},
    {XMLErrs::ExpectedEqSign, Cause::Here, "expected '=' after an attribute's name",
     kStraightQuotes},
    {XMLErrs::ExpectedWhitespace, Cause::Here, "expected a space or the end of the tag",
     "look for a missing space or quote before it"},
    {XMLErrs::IllegalSequenceInComment, Cause::Here, "a comment cannot hold '--'",
     "comments do not nest; look for a missing '-->' before it"},
    {XMLErrs::InvalidAttrName, Cause::Here, "expected an attribute or the end of the tag"},
    {XMLErrs::InvalidCharacter, Cause::Here, "XML does not allow this control character"},
    {XMLErrs::InvalidCharacterInAttrValue, Cause::Here,
     "XML does not allow this control character"},
    {XMLErrs::InvalidCharacterRef, Cause::LastAmpersand,
     "XML does not allow the character of this number"},
    {XMLErrs::InvalidDocumentStructure, Cause::Here, "there is text before the root element",
     kOneRoot},
    {XMLErrs::InvalidElementName, Cause::LastTag, "expected a name after '<'",
     "write a plain '<' as '&lt;'"},
    {XMLErrs::InvalidEntityRefName, Cause::LastAmpersand, "this '&' starts no entity",
     kEscapeAmpersand},
    {XMLErrs::MoreEndThanStartTags, Cause::LastTag, "this end tag closes nothing"},
    {XMLErrs::NoPIStartsWithXML, Cause::LastTag,
     "the XML declaration is not at the start of the file", kDeclarationFirst},
    {XMLErrs::UnknownPrefix, Cause::LastTag,
     "'{}' or one of its attributes has a prefix that is not declared",
     "declare it on the root; that of behaviours is xmlns:sim=\"urn:worldc:sim:1\""},
    {XMLErrs::UnterminatedComment, Cause::LastComment, "this comment is never closed",
     "end it with '-->'"},
    {XMLErrs::UnterminatedEndTag, Cause::LastTag, "this end tag lacks its '>'"},
    {XMLErrs::UnterminatedEntityRef, Cause::LastAmpersand, "this '&' starts no entity",
     kEscapeAmpersand},
    {XMLErrs::UnterminatedStartTag, Cause::LastTag, "this tag lacks its '>'"},
    {XMLErrs::XMLDeclMustBeFirst, Cause::LastTag,
     "the XML declaration is not at the start of the file", kDeclarationFirst},
});

Place placeOfCause(const Source& source, std::size_t offset, Cause cause) {
  const std::string_view text = source.text;
  constexpr std::array<std::string_view, 4> kOpeners{"", "<", "&", "<!--"};
  const std::size_t start = text.substr(0, offset).rfind(kOpeners[static_cast<std::size_t>(cause)]);
  if (cause == Cause::Here || start == std::string_view::npos) {
    return {&source, offset, 0};
  }
  const std::size_t end = std::min(text.find_first_of(" \t\r\n<>;\"'", start + 1), text.size());
  return {&source, start, end - start};
}

Finding explainEarlyEnd(const Source& source, const Element* open) {
  const Place end{&source, source.text.find_last_not_of(" \t\r\n") + 1, 0};
  if (!open) {
    return {Code::MalformedXml, end, "the file ends inside a tag", "it may have been cut short"};
  }
  return {Code::MalformedXml,
          end,
          fmt::format("the file ends before <{}> is closed", open->name),
          "it may have been cut short",
          {{placeOf(source, *open), "opened here"}}};
}

Finding explainWrongEndTag(const Source& source, std::size_t offset, const Element& open) {
  const Place tag = placeOfCause(source, offset, Cause::LastTag);
  const std::string_view name = tagName(std::string_view(source.text).substr(tag.offset));
  return {Code::MalformedXml,
          tag,
          fmt::format("</{}> does not close <{}>", name, open.name),
          fmt::format("close <{}> first, or remove this end tag", open.name),
          {{placeOf(source, open), fmt::format("<{}> is opened here", open.name)}}};
}

}  // namespace

Finding explainMalformation(const Source& source, const Malformation& malformation) {
  const std::string& text = source.text;
  if (const auto invalid = utf8::find_invalid(text.begin(), text.end()); invalid != text.end()) {
    return {Code::BadEncoding,
            {&source, static_cast<std::size_t>(invalid - text.begin()), 1},
            fmt::format("the byte 0x{:02X} is not UTF-8", static_cast<std::uint8_t>(*invalid)),
            "save the file as UTF-8, or name its encoding as in "
            "<?xml version=\"1.0\" encoding=\"windows-1252\"?>"};
  }
  const auto code = static_cast<XMLErrs::Codes>(malformation.code);
  const std::size_t offset = std::min(malformation.sourceOffset, text.size());
  const bool unfinished = trim(std::string_view(text).substr(offset)).empty() &&
                          code != XMLErrs::UnterminatedComment &&
                          code != XMLErrs::ExpectedEndOfTagX &&
                          (malformation.openElement != nullptr || !trim(text).ends_with('>'));
  if (unfinished || code == XMLErrs::EndedWithTagsOnStack) {
    return explainEarlyEnd(source, malformation.openElement);
  }
  const bool wrongEndTag = code == XMLErrs::ExpectedEndOfTagX ||
                           (code == XMLErrs::UnterminatedEndTag && !isSpace(text[offset]) &&
                            text[offset] != '<' && !isSpace(text[offset - 1]));
  if (wrongEndTag && malformation.openElement) {
    return explainWrongEndTag(source, offset, *malformation.openElement);
  }
  const auto* wording = std::ranges::find(kWordings, code, &Wording::code);
  if (wording == kWordings.end()) {
    return {Code::MalformedXml,
            {&source, offset, 0},
            "the XML is not well-formed here",
            malformation.text};
  }
  const Place cause = placeOfCause(source, offset, wording->cause);
  return {Code::MalformedXml, cause, fmt::format(fmt::runtime(wording->message), cause.text()),
          std::string(wording->help)};
}

}  // namespace worldc::xml
