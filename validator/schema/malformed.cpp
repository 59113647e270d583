#include "worldc/validator/schema/malformed.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>
#include <utf8.h>
#include <xercesc/framework/XMLErrorCodes.hpp>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/places.h"

namespace worldc::schema {
namespace {

using syntax::Element;
using syntax::placeOf;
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
    {XMLErrs::BadSequenceInCharData, Cause::Here, "text cannot contain ']]>'", "write ']]&gt;'"},
    {XMLErrs::BracketInAttrValue, Cause::Here, "an attribute value cannot contain '<'",
     "look for a missing closing quote before it, or write '&lt;'"},
    {XMLErrs::EntityNotFound, Cause::LastAmpersand,
     "'{};' is not one of XML's five predefined entities, and DTDs are not read",
     "write the character itself, or its number as in '&#160;'"},
    {XMLErrs::ExpectedAttrName, Cause::Here, "expected an attribute or the end of the tag"},
    {XMLErrs::ExpectedAttrValue, Cause::Here, "an attribute value must be in quotes",
     kStraightQuotes},
    {XMLErrs::ExpectedCommentOrCDATA, Cause::LastTag,
     "'<!' must start a comment or a CDATA section"},
    {XMLErrs::ExpectedCommentOrPI, Cause::Here, "there is content after the root element",
     kOneRoot},
    {XMLErrs::ExpectedElementName, Cause::LastTag, "expected a name after '<'",
     "write a plain '<' as '&lt;'"},
    {XMLErrs::ExpectedEntityRefName, Cause::LastAmpersand,
     "this '&' does not start an entity reference", kEscapeAmpersand},
    {XMLErrs::ExpectedEqSign, Cause::Here, "expected '=' after an attribute's name",
     kStraightQuotes},
    {XMLErrs::ExpectedWhitespace, Cause::Here, "expected a space or the end of the tag",
     "look for a missing space or quote before it"},
    {XMLErrs::IllegalSequenceInComment, Cause::Here, "a comment cannot contain '--'",
     "comments do not nest; look for a missing '-->' before it"},
    {XMLErrs::InvalidAttrName, Cause::Here, "expected an attribute or the end of the tag"},
    {XMLErrs::InvalidCharacter, Cause::Here, "XML does not allow this control character"},
    {XMLErrs::InvalidCharacterInAttrValue, Cause::Here,
     "XML does not allow this control character"},
    {XMLErrs::InvalidCharacterRef, Cause::LastAmpersand,
     "this character reference names a character that XML does not allow"},
    {XMLErrs::InvalidDocumentStructure, Cause::Here, "there is text before the root element",
     kOneRoot},
    {XMLErrs::InvalidElementName, Cause::LastTag, "expected a name after '<'",
     "write a plain '<' as '&lt;'"},
    {XMLErrs::InvalidEntityRefName, Cause::LastAmpersand,
     "this '&' does not start an entity reference", kEscapeAmpersand},
    {XMLErrs::MoreEndThanStartTags, Cause::LastTag, "this end tag has no matching start tag"},
    {XMLErrs::NoPIStartsWithXML, Cause::LastTag,
     "the XML declaration is not at the start of the file", kDeclarationFirst},
    {XMLErrs::UnknownPrefix, Cause::LastTag,
     "'{}' or one of its attributes has a prefix that is not declared",
     "declare it on the root element; for behaviours, write xmlns:sim=\"urn:worldc:sim:1\""},
    {XMLErrs::UnterminatedComment, Cause::LastComment, "this comment is never closed",
     "end it with '-->'"},
    {XMLErrs::UnterminatedEndTag, Cause::LastTag, "this end tag is missing its '>'"},
    {XMLErrs::UnterminatedEntityRef, Cause::LastAmpersand,
     "this '&' does not start an entity reference", kEscapeAmpersand},
    {XMLErrs::UnterminatedStartTag, Cause::LastTag, "this tag is missing its '>'"},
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
    return {Code::MalformedXml, end, "the file ends inside a tag", "it may have been truncated"};
  }
  return {Code::MalformedXml,
          end,
          fmt::format("the file ends before <{}> is closed", open->name()),
          "it may have been truncated",
          {{placeOf(source, *open), "opened here"}}};
}

Finding explainWrongEndTag(const Source& source, std::size_t offset, const Element& open) {
  const Place tag = placeOfCause(source, offset, Cause::LastTag);
  const std::string_view name = tag.text().substr(std::min<std::size_t>(2, tag.length));
  return {Code::MalformedXml,
          tag,
          fmt::format("</{}> does not close <{}>", name, open.name()),
          fmt::format("close <{}> first, or remove this end tag", open.name()),
          {{placeOf(source, open), fmt::format("<{}> is opened here", open.name())}}};
}

}  // namespace

Finding explainMalformation(const Source& source, const Malformation& malformation) {
  const std::string_view text = source.text;
  if (const auto invalid = utf8::find_invalid(text.begin(), text.end()); invalid != text.end()) {
    return {Code::BadEncoding,
            {&source, static_cast<std::size_t>(invalid - text.begin()), 1},
            fmt::format("the byte 0x{:02X} is not UTF-8", static_cast<std::uint8_t>(*invalid)),
            "save the file as UTF-8, or name its encoding as in "
            "<?xml version=\"1.0\" encoding=\"windows-1252\"?>"};
  }
  const auto code = static_cast<XMLErrs::Codes>(malformation.code);
  const std::size_t offset = std::min(malformation.offset, text.size());
  const std::vector<Element>& elements = source.tree.elements;
  const std::size_t openIndex = malformation.openElement.value_or(elements.size());
  const Element* open = openIndex < elements.size() ? &elements[openIndex] : nullptr;
  const bool unfinished =
      trim(text.substr(offset)).empty() && code != XMLErrs::UnterminatedComment &&
      code != XMLErrs::ExpectedEndOfTagX && (open != nullptr || !trim(text).ends_with('>'));
  if (unfinished || code == XMLErrs::EndedWithTagsOnStack) {
    return explainEarlyEnd(source, open);
  }
  const bool wrongEndTag =
      code == XMLErrs::ExpectedEndOfTagX ||
      (code == XMLErrs::UnterminatedEndTag && offset < text.size() && !isSpace(text[offset]) &&
       text[offset] != '<' && !isSpace(text[offset - 1]));
  if (wrongEndTag && open) {
    return explainWrongEndTag(source, offset, *open);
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

}  // namespace worldc::schema
