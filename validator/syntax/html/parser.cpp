#include "worldc/validator/syntax/html/parser.h"

#include <algorithm>
#include <unordered_map>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/html/tags.h"
#include "worldc/validator/syntax/html/tokenizer.h"
#include "worldc/validator/syntax/scan.h"
#include "worldc/validator/syntax/tree_builder.h"

namespace worldc::html {
namespace {

using syntax::NodeKind;
using syntax::TextKind;

TextKind kindOfText(std::string_view text, syntax::TextContext context) {
  const bool keepsLines = context != syntax::TextContext::Attribute;
  if (keepsLines && trim(text).empty()) {
    return TextKind::Blank;
  }
  const char* next = syntax::findSpecial<'&'>(text.begin(), text.end());
  TextKind kind = TextKind::Verbatim;
  while (next != text.end() && keepsLines && (*next == '\n' || *next == '\t' || *next == '\r')) {
    kind = *next == '\r' ? TextKind::CarriageReturns : kind;
    next = syntax::findSpecial<'&'>(next + 1, text.end());
  }
  return next == text.end() ? kind : TextKind::Encoded;
}

/// All the spellings of one name.
struct TagName {
  explicit TagName(std::string_view lowerCaseName) : name(lowerCaseName), categories(name) {}

  bool has(Category category) const { return categories.has(category); }

  std::string name;
  Categories categories;
  std::size_t openCount = 0;
  const char* lastTag = nullptr;  ///< The last one with an attribute of this name.
};

struct OpenTag {
  TagName* tag;
  bool foreign = false;
  bool ended = false;  ///< Its end tag has come, but elements within it are still open.

  bool is(std::string_view name) const { return !foreign && tag->name == name; }
  bool holdsHtml() const { return !foreign || tag->has(Category::IntegrationPoint); }

  bool has(Category category) const {
    return foreign ? (category == Category::Special || category == Category::Scope) && holdsHtml()
                   : !ended && tag->has(category);
  }
};

/// The standard's rules for the body and for tables, as far as they open and close elements.
class HtmlParser {
 public:
  HtmlParser(std::string_view text, const syntax::ParseOptions& options)
      : tokenizer_(text), builder_(text, options) {
    const Spelling& root = spellingOf(text.substr(0, 0), false);
    builder_.startElement(text.data());
    builder_.current().qname = root.qname;
    open_.push_back({root.tag});
  }

  syntax::Tree parse() && {
    while (!builder_.stopped() && !open_.empty()) {
      token_ = &tokenizer_.next(open_.back().foreign);
      switch (token_->kind) {
        case TokenKind::Text: addText(token_->text); break;
        case TokenKind::StartTag: readStartTag(spellingOf(token_->name, false)); break;
        case TokenKind::EndTag: readEndTag(*spellingOf(token_->name, false).tag); break;
        case TokenKind::Comment: builder_.addNode(NodeKind::Comment, token_->text); break;
        case TokenKind::Cdata: builder_.addNode(NodeKind::Cdata, token_->text); break;
        case TokenKind::Doctype: readDoctype(); break;
        case TokenKind::Ignored: ignoreToken(); break;
        case TokenKind::End: closeFrom(0); break;
      }
    }
    return std::move(builder_).finish();
  }

 private:
  struct Spelling {
    const syntax::QName* qname = nullptr;
    TagName* tag = nullptr;
  };

  /// A position in `open_`. The root is never looked for, so 0 stands for none.
  using Level = std::size_t;

  TagName& tagNamed(const std::string& name) { return tags_.try_emplace(name, name).first->second; }

  const Spelling& spellingOf(std::string_view written, bool ofAttribute) {
    Spelling& spelling = spellings_[ofAttribute ? 1 : 0][written];
    if (!spelling.qname) {
      spelling.tag = &tagNamed(lowerCase(written));
      syntax::QName& qname = builder_.addName(written, "", ofAttribute);
      qname.name = spelling.tag->name;
      qname.rawText = spelling.tag->has(Category::RawText);
      spelling.qname = &qname;
    }
    return spelling;
  }

  void addText(std::string_view text) {
    builder_.addText(kindOfText(text, syntax::TextContext::Content));
  }

  void readDoctype() {
    quirks_ = quirks_ && open_.size() > 1;
    builder_.addNode(NodeKind::Doctype, token_->text);
  }

  void ignoreToken() { builder_.addNode(NodeKind::Ignored, token_->text); }

  /// The innermost open element that is `wanted`, unless one within it is a `barrier`.
  template <class Wanted, class Barrier>
  Level findOpen(Wanted wanted, Barrier barrier) const {
    Level level = open_.size() - 1;
    for (; level > 0 && (open_[level].ended || !wanted(open_[level])); --level) {
      if (barrier(open_[level])) {
        return 0;
      }
    }
    return level;
  }

  /// `barrier` and the elements of the `others` names bound the search.
  template <class... Names>
  Level findInScope(const TagName& tag, Category barrier, Names... others) const {
    return tag.openCount == 0
               ? 0
               : findOpen([&](const OpenTag& open) { return open.tag == &tag && !open.foreign; },
                          [&](const OpenTag& open) {
                            return open.has(barrier) || (open.is(others) || ...);
                          });
  }

  /// `endTag` is empty, at the element's end, if it has none.
  void closeInnermost(std::string_view endTag) {
    do {
      --open_.back().tag->openCount;
      open_.pop_back();
      builder_.endElement(endTag);
      endTag.remove_prefix(endTag.size());
    } while (!open_.empty() && open_.back().ended);
  }

  /// Closes that level and all within it, just before the token.
  void closeFrom(Level level) {
    while (open_.size() > level) {
      closeInnermost(token_->text.substr(0, 0));
    }
  }

  void closeIfFound(Level level) { closeFrom(level > 0 ? level : open_.size()); }

  void readStartTag(const Spelling& spelling) {
    TagName& tag = *spelling.tag;
    while (!open_.back().holdsHtml() && tag.has(Category::LeavesForeign)) {
      closeFrom(open_.size() - 1);
    }
    const bool foreign = !open_.back().holdsHtml() || tag.has(Category::ForeignRoot);
    if (!foreign && !closeImpliedBy(tag)) {
      return ignoreToken();
    }
    builder_.startElement(token_->text.data());
    builder_.current().qname = spelling.qname;
    open_.push_back({&tag, foreign});
    ++tag.openCount;
    addAttributes();
    builder_.endStartTag(token_->text.end(), token_->selfClosing);
    if (foreign ? token_->selfClosing : tag.has(Category::Void)) {
      closeInnermost(token_->text.substr(token_->text.size()));
    } else if (!foreign && (tag.has(Category::RawText) || tag.has(Category::EscapableRawText))) {
      addText(tokenizer_.takeRawText(tag.name));
    }
  }

  /// Of two attributes with one name, the first counts.
  void addAttributes() {
    for (const auto& [name, value] : token_->attributes) {
      const Spelling& spelling = spellingOf(name, true);
      if (std::exchange(spelling.tag->lastTag, token_->text.data()) != token_->text.data()) {
        syntax::Attribute attribute = builder_.makeAttribute(
            name.data(), value, kindOfText(value, syntax::TextContext::Attribute));
        attribute.qname = spelling.qname;
        spelling.tag->name.starts_with("xmlns") ? builder_.addDeclaration(attribute)
                                                : builder_.addAttribute(attribute);
      }
    }
  }

  /// Closes what the start tag ends. Returns false if the tag has no place here.
  bool closeImpliedBy(TagName& tag) {
    const std::string_view name = tag.name;
    if (name == "html" || name == "body") {
      return tag.openCount == 0 && (open_.size() == 1 || open_.back().is("html"));
    }
    if (tag.has(Category::TablePart)) {
      return closeImpliedInTable(name);
    }
    if (name == "form" && std::exchange(inForm_, true)) {
      return false;
    }
    if (name == "li" || name == "dd" || name == "dt") {
      closeListItem(name == "li");
    } else if (name == "a" || name == "nobr") {
      endFormatting(findInScope(tag, Category::Scope));
    } else if (name == "button" || name == "table") {
      closeIfFound(findInScope(tag, Category::Scope));
    } else if ((name == "option" || name == "optgroup") && open_.back().is("option")) {
      closeFrom(open_.size() - 1);
    }
    if (tag.has(Category::ClosesParagraph) && !(quirks_ && name == "table")) {
      closeIfFound(findInScope(paragraph_, Category::Scope, "button"));
    }
    if (tag.has(Category::Heading) && open_.back().has(Category::Heading)) {
      closeFrom(open_.size() - 1);
    }
    return name != "head" && name != "frameset" && name != "frame";
  }

  void closeListItem(bool ofList) {
    closeIfFound(findOpen(
        [&](const OpenTag& open) {
          return ofList ? open.is("li") : open.is("dd") || open.is("dt");
        },
        [](const OpenTag& open) {
          return open.has(Category::Special) && !open.is("address") && !open.is("div") &&
                 !open.is("p");
        }));
  }

  bool closeImpliedInTable(std::string_view name) {
    if (findInScope(table_, Category::TableScope) == 0) {
      return false;
    }
    const bool cell = name == "td" || name == "th";
    const auto holdsIt = [&](const OpenTag& open) {
      const bool section = open.is("tbody") || open.is("thead") || open.is("tfoot");
      return open.is("table") || (cell && open.is("tr")) || ((cell || name == "tr") && section);
    };
    closeFrom(findOpen(holdsIt, [](const OpenTag&) { return false; }) + 1);
    return true;
  }

  /// A block within misnested formatting stays open, and only what is within the block ends.
  void endFormatting(Level level) {
    if (level > 0) {
      const Level block = findOpen([](const OpenTag& open) { return open.has(Category::Special); },
                                   [&](const OpenTag& open) { return &open == &open_[level]; });
      open_[level].ended = true;
      closeFrom(block > 0 ? block + 1 : level);
    }
  }

  Level findForeign(const TagName& tag) const {
    return findOpen([&](const OpenTag& open) { return open.foreign && open.tag == &tag; },
                    [](const OpenTag& open) { return !open.foreign; });
  }

  Level findEndedBy(const TagName& tag) const {
    const std::string_view name = tag.name;
    if (const Level foreign = findForeign(tag)) {
      return foreign;
    }
    if (tag.has(Category::Heading)) {
      return findOpen([](const OpenTag& open) { return open.has(Category::Heading); },
                      [](const OpenTag& open) { return open.has(Category::Scope); });
    }
    if (name == "template") {
      return findOpen([](const OpenTag& open) { return open.is("template"); },
                      [](const OpenTag&) { return false; });
    }
    if (name == "table" || tag.has(Category::TablePart)) {
      return findInScope(tag, Category::TableScope);
    }
    if (name == "p" || name == "li") {
      return name == "p" ? findInScope(tag, Category::Scope, "button")
                         : findInScope(tag, Category::Scope, "ol", "ul");
    }
    const bool scoped = tag.has(Category::Special) || tag.has(Category::ClosesParagraph) ||
                        tag.has(Category::Formatting);
    return name == "html" || name == "body"
               ? 0
               : findInScope(tag, scoped ? Category::Scope : Category::Special);
  }

  /// A form ends alone: what is open within it stays open, unless its end tag is optional.
  void endForm(const TagName& form) {
    const Level level = std::exchange(inForm_, false) ? findInScope(form, Category::Scope) : 0;
    while (level > 0 && open_.back().has(Category::OptionalEnd)) {
      closeFrom(open_.size() - 1);
    }
    if (level > 0 && level + 1 == open_.size()) {
      return closeInnermost(token_->text);
    }
    if (level > 0) {
      open_[level].ended = true;
    }
    ignoreToken();
  }

  void readEndTag(const TagName& tag) {
    if (tag.name == "form" && findForeign(tag) == 0) {
      return endForm(tag);
    }
    const Level level = findEndedBy(tag);
    const auto isBlock = [](const OpenTag& open) { return open.has(Category::Special); };
    if (level == 0) {
      ignoreToken();
    } else if (open_[level].has(Category::Formatting) &&
               std::ranges::any_of(std::span(open_).subspan(level), isBlock)) {
      endFormatting(level);
      ignoreToken();
    } else {
      closeFrom(level + 1);
      closeInnermost(token_->text);
    }
  }

  Tokenizer tokenizer_;
  syntax::TreeBuilder builder_;
  const Token* token_ = nullptr;
  std::unordered_map<std::string, TagName> tags_;
  /// Of elements, and of attributes.
  std::array<std::unordered_map<std::string_view, Spelling>, 2> spellings_;
  const TagName& paragraph_ = tagNamed("p");
  const TagName& table_ = tagNamed("table");
  std::vector<OpenTag> open_;
  bool quirks_ = true;  ///< The page has no DOCTYPE.
  bool inForm_ = false;
};

}  // namespace

syntax::Tree parse(std::string_view text, const syntax::ParseOptions& options) {
  return HtmlParser(text, options).parse();
}

}  // namespace worldc::html
