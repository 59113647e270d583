#include "worldc/validator/xml3d/html_depth.h"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include <gumbo.h>

#include "worldc/format/model/record.h"
#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"

namespace worldc::xml3d {
namespace {

constexpr auto kHaveNoContent = words("area", "base", "br", "col", "embed", "hr", "image", "img",
                                      "input", "link", "meta", "param", "source", "track", "wbr");
/// One of these needs no end tag if another follows.
constexpr auto kEndEachOther = words("a", "dd", "dt", "li", "option", "p", "td", "th", "tr");
constexpr auto kHoldRawText = words("script", "style", "textarea", "title");

std::string_view fromEndTag(std::string_view name, std::string_view text) {
  std::size_t at = text.find("</");
  while (at != std::string_view::npos &&
         !equalIgnoringCase(text.substr(at + 2, name.size()), name)) {
    at = text.find("</", at + 2);
  }
  return text.substr(std::min(at, text.size()));
}

bool startsContent(const xml::Markup& markup, const std::string& name) {
  // HTML ignores `/>`. An unknown element with it is most likely SVG, which costs Gumbo little.
  if (markup.kind == xml::MarkupKind::EmptyTag) {
    return gumbo_tag_enum(name.c_str()) != GUMBO_TAG_UNKNOWN;
  }
  return markup.kind == xml::MarkupKind::StartTag && !name.empty() && isLetter(name.front());
}

class OpenTags {
 public:
  std::size_t depth() const { return stack_.size(); }

  void open(const std::string& name) {
    const bool mayStayOpen = std::ranges::count(kEndEachOther, name) != 0;
    if (mayStayOpen && !stack_.empty() && stack_.back().mayStayOpen) {
      pop();
    }
    stack_.push_back({&++counts_[name], mayStayOpen});
  }

  /// Closes all up to the nearest of that name, if there is one.
  void close(const std::string& name) {
    const std::size_t* const namesakes = &counts_[name];
    for (bool closed = *namesakes == 0; !closed; pop()) {
      closed = stack_.back().namesakes == namesakes;
    }
  }

 private:
  struct Tag {
    std::size_t* namesakes;  ///< How many of its name are open.
    bool mayStayOpen;
  };

  void pop() {
    --*stack_.back().namesakes;
    stack_.pop_back();
  }

  std::unordered_map<std::string, std::size_t> counts_;
  std::vector<Tag> stack_;
};

}  // namespace

std::optional<std::size_t> findTagDeeperThan(std::size_t depth, std::string_view page) {
  OpenTags tags;
  std::string_view rest = page;
  while (const auto markup = xml::findMarkup(rest)) {
    rest = xml::after(rest, markup->text);
    const std::string name = lowerCase(xml::tagName(markup->text));
    if (markup->kind == xml::MarkupKind::EndTag) {
      tags.close(name);
    } else if (!startsContent(*markup, name)) {
      continue;
    } else if (std::ranges::count(kHoldRawText, name) != 0) {
      rest = fromEndTag(name, rest);
    } else if (std::ranges::count(kHaveNoContent, name) == 0) {
      tags.open(name);
    }
    if (tags.depth() > depth) {
      return xml::offsetIn(page, markup->text);
    }
  }
  return std::nullopt;
}

}  // namespace worldc::xml3d
