#include "worldc/compiler/editor/recovering_parser.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "worldc/validator/syntax/html/tags.h"
#include "worldc/validator/syntax/html/tokenizer.h"
#include "worldc/validator/syntax/tree_builder.h"
#include "worldc/validator/syntax/xml/prolog.h"

namespace worldc::editor {
namespace {

using syntax::Namespace;
using syntax::NodeKind;
using syntax::TextKind;

class RecoveringParser {
 public:
  RecoveringParser(std::string_view text, const syntax::ParseOptions& options)
      : rest_(text), isHtml_(options.markup == syntax::Markup::Html), builder_(text, options) {
    builder_.downgrade(syntax::Form::Doubtful);
    builder_.startElement(text.data());
    builder_.current().qname = &intern("", false);
  }

  syntax::Tree parse() && {
    while (!builder_.stopped() && !rest_.empty()) {
      if (!rest_.starts_with('<')) {
        addText(take(rest_.find('<')));
      } else if (rest_.starts_with("</")) {
        readEndTag();
      } else if (rest_.starts_with("<!") || rest_.starts_with("<?")) {
        readNode();
      } else {
        readStartTag();
      }
    }
    closeAll();
    return std::move(builder_).finish();
  }

 private:
  struct Prefix {
    std::string_view name;  ///< Without its colon.
    std::string_view uri;
    std::size_t depth;
  };

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view takeWhile(bool (*wanted)(char)) {
    return take(static_cast<std::size_t>(std::ranges::find_if_not(rest_, wanted) - rest_.begin()));
  }

  bool skip(std::string_view mark) { return rest_.starts_with(mark) && !take(mark.size()).empty(); }

  static TextKind kindOfText(std::string_view text) {
    return text.find('&') == std::string_view::npos ? TextKind::Verbatim : TextKind::Encoded;
  }

  void addText(std::string_view text) {
    builder_.addText(trim(text).empty() ? TextKind::Blank : kindOfText(text));
  }

  Namespace spaceOf(std::string_view written, bool ofAttribute) const {
    std::string_view prefix = syntax::prefixOf(written);
    if (ofAttribute && prefix.empty()) {
      return Namespace::Own;
    }
    prefix.remove_suffix(prefix.empty() ? 0 : 1);
    const auto found =
        std::ranges::find(prefixes_.rbegin(), prefixes_.rend(), prefix, &Prefix::name);
    const bool declared = found != prefixes_.rend();
    if (declared ? found->uri == syntax::kSimNamespace : prefix == "sim") {
      return Namespace::Sim;
    }
    if (declared ? found->uri == syntax::kXsiNamespace : prefix == "xsi") {
      return Namespace::Xsi;
    }
    return ofAttribute ? Namespace::Foreign : Namespace::Own;
  }

  syntax::QName& intern(std::string_view written, bool ofAttribute) {
    const Namespace space = spaceOf(written, ofAttribute);
    syntax::QName*& name = names_[{written, ofAttribute, space}];
    if (!name) {
      name = &builder_.addName(written, "", ofAttribute);
      name->space = space;
      const std::string_view plain = space == Namespace::Foreign ? written : name->local();
      name->name = space == Namespace::Xsi ? "xsi:" : "";
      name->name += isHtml_ ? lowerCase(plain) : std::string(plain);
    }
    return *name;
  }

  void readNode() {
    const auto through = [&](std::string_view closer) {
      const std::size_t end = rest_.find(closer, 2);
      return take(end == std::string_view::npos ? end : end + closer.size());
    };
    if (rest_.starts_with("<!--")) {
      builder_.addNode(NodeKind::Comment, through("-->"));
    } else if (rest_.starts_with("<![CDATA[")) {
      builder_.addNode(NodeKind::Cdata, through("]]>"));
    } else if (const std::string_view doctype = xml::leadingDoctype(rest_); !doctype.empty()) {
      builder_.addNode(NodeKind::Doctype, take(doctype.size()));
    } else {
      builder_.addNode(NodeKind::Instruction, through(">"));
    }
  }

  void readStartTag() {
    builder_.startElement(take(1).data());
    const std::string_view written = takeWhile(isMarkupNameCharacter);
    attributes_.clear();
    while (!written.empty() && readAttribute()) {
    }
    for (auto& [name, attribute] : attributes_) {
      attribute.qname = &intern(name, true);
      builder_.addAttribute(attribute);
    }
    syntax::QName& name = intern(written, false);
    builder_.current().qname = &name;
    const bool selfClosing = skip("/>");
    const bool opens = !selfClosing && skip(">") && !written.empty();
    builder_.endStartTag(rest_.data(), selfClosing);
    open_.push_back(written);
    const auto isHtml = [&](html::Category category) {
      return isHtml_ && categories_.try_emplace(&name, name.name).first->second.has(category);
    };
    if (!opens || isHtml(html::Category::Void)) {
      close(take(0));
    } else if (isHtml(html::Category::RawText) || isHtml(html::Category::EscapableRawText)) {
      name.rawText = true;
      addText(take(html::Tokenizer(rest_).takeRawText(name.name).size()));
    }
  }

  /// False at the end of the tag.
  bool readAttribute() {
    takeWhile(isSpace);
    if (rest_.empty() || rest_.starts_with('<') || rest_.starts_with('>') ||
        rest_.starts_with("/>")) {
      return false;
    }
    const std::string_view name = takeWhile(isMarkupNameCharacter);
    if (name.empty()) {
      take(1);
      return true;
    }
    std::string_view value = take(0);
    takeWhile(isSpace);
    if (skip("=")) {
      value = takeValue();
    }
    attributes_.emplace_back(name, builder_.makeAttribute(name.data(), value, kindOfText(value)));
    if (name == "xmlns" || name.starts_with("xmlns:")) {
      prefixes_.push_back(
          {name == "xmlns" ? "" : syntax::withoutPrefix(name), value, builder_.depth()});
    }
    return true;
  }

  std::string_view takeValue() {
    const std::size_t start = rest_.find_first_not_of(" \t\r\n");
    if (start == std::string_view::npos || (rest_[start] != '"' && rest_[start] != '\'')) {
      return take(rest_.find_first_of(" \t\r\n<>"));
    }
    const char quoteMark = take(start + 1).back();
    const std::string_view quoted = rest_.substr(0, rest_.find(quoteMark));
    const std::size_t bracket = quoted.find('<');
    // HTML allows a `<` in a value, but one on a later line is more likely the next tag.
    const bool closed = quoted.size() < rest_.size() && (bracket == std::string_view::npos ||
                                                         (isHtml_ && bracket < quoted.find('\n')));
    const std::string_view value =
        take(closed ? quoted.size() : std::min(quoted.find_first_of("\r\n<>"), quoted.find("/>")));
    take(closed ? 1 : 0);
    return value;
  }

  void readEndTag() {
    const std::string_view from = rest_;
    take(2);
    const std::string_view name = takeWhile(isMarkupNameCharacter);
    if (trim(rest_).starts_with('>')) {
      take(rest_.find('>') + 1);
    }
    const std::string_view tag = from.substr(0, from.size() - rest_.size());
    const auto match = std::find_if(open_.rbegin(), open_.rend(), [&](std::string_view opened) {
      return isHtml_ ? equalIgnoringCase(opened, name) : opened == name;
    });
    if (match == open_.rend()) {
      return builder_.addNode(NodeKind::Ignored, tag);
    }
    for (auto inner = match - open_.rbegin(); inner > 0; --inner) {
      close(tag.substr(0, 0));
    }
    close(tag);
  }

  void closeAll() {
    while (!open_.empty()) {
      close(take(0));
    }
  }

  void close(std::string_view endTag) {
    builder_.endElement(endTag);
    open_.pop_back();
    while (!prefixes_.empty() && prefixes_.back().depth > builder_.depth()) {
      prefixes_.pop_back();
    }
  }

  std::string_view rest_;
  bool isHtml_;
  syntax::TreeBuilder builder_;
  std::vector<std::string_view> open_;  ///< The names as written, less the root's.
  std::vector<Prefix> prefixes_;
  std::vector<std::pair<std::string_view, syntax::Attribute>> attributes_;
  std::map<std::tuple<std::string_view, bool, Namespace>, syntax::QName*> names_;
  std::map<const syntax::QName*, html::Categories> categories_;
};

}  // namespace

syntax::Tree parseRecovering(std::string_view text, const syntax::ParseOptions& options) {
  return RecoveringParser(text, options).parse();
}

}  // namespace worldc::editor
