#include "worldc/validator/xml3d/html_disguise.h"

#include <algorithm>
#include <span>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml3d {
namespace {

constexpr auto kForeignRoots = words("svg", "math");
/// SVG may close these with `/>`. As HTML, they would then take in the rest of the page.
constexpr auto kRawInHtml = words("script", "style", "title");
constexpr char kMask = 'q';

/// Calls `visit` with all that follows each `<` or `</`.
template <class Visitor>
void forEachTagStart(std::string_view text, Visitor visit) {
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    visit(text.substr(at + (text.substr(at).starts_with("</") ? 2 : 1)));
  }
}

bool startsWithName(std::string_view text, std::string_view name) {
  return equalIgnoringCase(text.substr(0, name.size()), name) &&
         text.substr(name.size(), 1).find_first_not_of(" \t\r\n\f/>") == std::string_view::npos;
}

bool startsWithAny(std::string_view text, std::span<const std::string_view> names) {
  return std::ranges::any_of(names,
                             [&](std::string_view name) { return startsWithName(text, name); });
}

bool closesItself(std::string_view tag) {
  return tag.substr(0, tag.find_first_of("<>") + 1).ends_with("/>");
}

void replaceKeepingCase(char& letter, char lower) {
  letter = letter >= 'a' ? lower : static_cast<char>(lower - 'a' + 'A');
}

}  // namespace

DisguisedPage::DisguisedPage(std::string_view page) : page_(page) {
  bool inForeign = false;
  forEachTagStart(page, [&](std::string_view tag) {
    const std::size_t offset = xml::offsetIn(page, tag);
    if (startsWithAny(tag, kForeignRoots)) {
      inForeign = page[offset - 1] == '<';
    } else if (!inForeign || !startsWithAny(tag, kRawInHtml) || !closesItself(tag)) {
      return;
    }
    replaceKeepingCase((disguised_ ? *disguised_ : disguised_.emplace(page))[offset], kMask);
  });
}

std::string_view DisguisedPage::original(std::string_view part) const {
  return page_.substr(part.empty() ? 0 : xml::offsetIn(text(), part), part.size());
}

std::string DisguisedPage::reveal(std::string decoded) const {
  if (!disguised_) {
    return decoded;
  }
  forEachTagStart(decoded, [&](std::string_view tag) {
    const auto unmask = [&](std::string_view name) {
      if (startsWithName(tag, kMask + std::string(name.substr(1)))) {
        replaceKeepingCase(decoded[xml::offsetIn(decoded, tag)], name.front());
      }
    };
    std::ranges::for_each(kForeignRoots, unmask);
    std::ranges::for_each(kRawInHtml, unmask);
  });
  return decoded;
}

}  // namespace worldc::xml3d
