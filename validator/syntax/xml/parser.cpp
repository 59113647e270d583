#include "worldc/validator/syntax/xml/parser.h"

#include <algorithm>
#include <array>

#include <utf8.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/syntax/scan.h"
#include "worldc/validator/syntax/xml/prolog.h"
#include "worldc/validator/syntax/xml/symbols.h"

namespace worldc::xml {
namespace {

using syntax::findSpecial;
using syntax::Form;
using syntax::NodeKind;
using syntax::TextKind;

/// Wider than XML's own rule, which each distinct name is held to once.
constexpr auto kMayBeInName = [] {
  std::array<bool, 256> allowed{};
  for (std::size_t i = 0; i < allowed.size(); ++i) {
    const auto c = static_cast<char>(i);
    allowed[i] = isLetter(c) || isDigit(c) || c == '-' || c == '.' || c == '_' || c == ':' ||
                 !syntax::isAscii(c);
  }
  return allowed;
}();

bool mayBeInName(char c) { return kMayBeInName[static_cast<unsigned char>(c)]; }

const char* skipSpaceAt(const char* next) {
  while (static_cast<unsigned char>(*next) <= ' ' && isSpace(*next)) {
    ++next;
  }
  return next;
}

/// The NUL after the text ends every short loop, so only the long ones look at `end_`.
class XmlParser {
 public:
  XmlParser(std::string_view text, const syntax::ParseOptions& options)
      : start_(text.data()), next_(start_), end_(start_ + text.size()), builder_(text, options) {}

  syntax::Tree parse() && {
    while (!builder_.stopped() && readText()) {
      switch (next_[1]) {
        case '/': readEndTag(); break;
        case '!': readCommentOrSection(); break;
        case '?': readInstruction(); break;
        default: readStartTag();
      }
    }
    if (builder_.depth() > 0 || elementCount_ == 0) {
      giveUp();
    }
    return std::move(builder_).finish();
  }

 private:
  struct PendingAttribute {
    Symbol* symbol;
    syntax::Attribute attribute;
  };

  void doubt() { builder_.downgrade(Form::Doubtful); }
  void giveUp() { builder_.downgrade(Form::Incomplete); }
  std::string_view rest() const { return {next_, end_}; }

  bool skipSpace() {
    const char* const start = next_;
    return (next_ = skipSpaceAt(start)) != start;
  }

  /// Like `skipSpace`, with no branch on how deeply the next line is indented.
  void skipIndentation() {
    constexpr std::uint64_t kSpaces = 0x2020202020202020;
    const char* next = next_ + (*next_ == '\r' ? 1 : 0);
    next += *next == '\n' ? 1 : 0;
    for (std::uint64_t other = 0; other == 0 && end_ - next >= std::ptrdiff_t{sizeof other};) {
      std::memcpy(&other, next, sizeof other);
      other ^= kSpaces;
      next += std::countr_zero(other) / 8;
    }
    next_ = skipSpaceAt(next);
  }

  bool take(char c) {
    const bool found = *next_ == c;
    next_ += found ? 1 : 0;
    return found;
  }

  Symbol& readName(bool ofAttribute) {
    std::uint64_t tail = 0;
    const char* end = next_;
    for (; mayBeInName(*end); ++end) {
      tail = tail << 8 | static_cast<unsigned char>(*end);
    }
    return symbols_.intern({std::exchange(next_, end), end}, tail, ofAttribute);
  }

  /// Steps over a control character, or over a run of bytes beyond ASCII.
  const char* checkCharacters(const char* next) {
    if (syntax::isAscii(*next)) {
      if (!isSpace(*next)) {
        doubt();
      }
      return next + 1;
    }
    const std::string_view run(next, std::find_if(next, end_, syntax::isAscii));
    if (!utf8::is_valid(run) || run.find("\ufffe") != std::string_view::npos ||
        run.find("\uffff") != std::string_view::npos) {
      doubt();
    }
    return run.end();
  }

  /// Reads up to the next markup. Returns false at the end of the text.
  bool readText() {
    const char* const start = next_;
    skipIndentation();
    if (*next_ != '<' && next_ != end_) {
      const TextKind kind = readCharacterData(start);
      builder_.depth() > 0 ? builder_.addText(kind) : doubt();
    }
    return next_ != end_;
  }

  TextKind readCharacterData(const char* next) {
    TextKind kind = TextKind::Verbatim;
    while ((next = findSpecial<'<', '&', ']'>(next, end_)) != end_ && *next != '<') {
      if (*next == '&') {
        kind = TextKind::Encoded;
      } else if (*next == '\r') {
        kind = std::max(kind, TextKind::CarriageReturns);
      } else if (*next == ']' && next[1] == ']' && next[2] == '>') {
        doubt();
      }
      next = *next == '&' || *next == ']' ? next + 1 : checkCharacters(next);
    }
    next_ = next;
    return kind;
  }

  void readStartTag() {
    if (builder_.depth() == 0 && elementCount_ > 0) {
      return giveUp();
    }
    ++elementCount_;
    builder_.startElement(next_++);
    Symbol& name = readName(false);
    pending_.clear();
    bool sound = !name.written.empty();
    while (sound && skipSpace() && mayBeInName(*next_)) {
      sound = readAttribute();
    }
    builder_.current().qname = &symbols_.resolve(name);
    addPendingAttributes();
    const bool selfClosing = sound && take('/');
    if (!sound || !take('>')) {
      return giveUp();
    }
    builder_.endStartTag(next_, selfClosing);
    if (selfClosing) {
      endElement({next_, next_});
    }
  }

  bool readAttribute() {
    const char* const start = next_;
    Symbol& name = readName(true);
    const char* quote = skipSpaceAt(next_);
    if (*quote != '=') {
      return false;
    }
    quote = skipSpaceAt(quote + 1);
    if (*quote != '"' && *quote != '\'') {
      return false;
    }
    TextKind kind = TextKind::Verbatim;
    const char* const end =
        *quote == '"' ? findValueEnd<'"'>(quote + 1, kind) : findValueEnd<'\''>(quote + 1, kind);
    if (*end != *quote) {
      return false;
    }
    next_ = end + 1;
    if (std::exchange(name.lastElement, elementCount_) == elementCount_) {
      doubt();
    }
    syntax::Attribute attribute = builder_.makeAttribute(start, {quote + 1, end}, kind);
    if (name.declaresNamespace) {
      symbols_.declare(name.written, attribute.value());
    }
    if (name.hasPrefix || name.declaresNamespace || !pending_.empty()) {
      pending_.push_back({&name, attribute});
    } else {
      attribute.qname = &symbols_.resolve(name);
      builder_.addAttribute(attribute);
    }
    return true;
  }

  template <char Quote>
  const char* findValueEnd(const char* next, TextKind& kind) {
    while ((next = findSpecial<Quote, '<', '&'>(next, end_)) != end_ && *next != Quote &&
           *next != '<') {
      kind = syntax::isAscii(*next) ? TextKind::Encoded : kind;
      next = *next == '&' ? next + 1 : checkCharacters(next);
    }
    return next;
  }

  /// A declaration also covers the attributes before it, so those with a prefix wait for the tag's
  /// end.
  void addPendingAttributes() {
    prefixed_.clear();
    for (auto& [symbol, attribute] : pending_) {
      attribute.qname = &symbols_.resolve(*symbol);
      if (symbol->declaresNamespace || (symbol->hasPrefix && !checkPrefixed(attribute))) {
        builder_.addDeclaration(attribute);
      } else {
        builder_.addAttribute(attribute);
      }
    }
    if (prefixed_.size() > 1) {
      // Two prefixes may stand for one namespace.
      std::ranges::sort(prefixed_);
      if (std::ranges::adjacent_find(prefixed_) != prefixed_.end()) {
        doubt();
      }
    }
  }

  /// Whether the attribute is content, rather than a schema's location.
  bool checkPrefixed(const syntax::Attribute& attribute) {
    const syntax::QName& name = *attribute.qname;
    const bool plainXsi = name.written.starts_with("xsi:");
    const std::string_view local = plainXsi ? name.written.substr(4) : name.local();
    const bool inXsi = plainXsi || name.uri == syntax::kXsiNamespace;
    prefixed_.emplace_back(inXsi ? syntax::kXsiNamespace : name.uri.value_or(""), local);
    const std::string_view value = trim(attribute.value());
    if (const std::size_t colon =
            equalNames(local, "type") ? value.find(':') : std::string_view::npos;
        inXsi && colon != std::string_view::npos &&
        (colon == 0 || !symbols_.uriOf(value.substr(0, colon)))) {
      doubt();
    }
    return !inXsi || (local != "schemaLocation" && local != "noNamespaceSchemaLocation");
  }

  bool startsWithOpenName() {
    const std::string_view name = builder_.current().qname->written;
    return equalNames(rest().substr(0, name.size()), name);
  }

  void readEndTag() {
    const char* const start = next_;
    next_ += 2;
    if (builder_.depth() == 0 || !startsWithOpenName()) {
      return giveUp();
    }
    next_ += builder_.current().qname->written.size();
    skipSpace();
    take('>') ? endElement({start, next_}) : giveUp();
  }

  void endElement(std::string_view endTag) {
    builder_.endElement(endTag);
    symbols_.leaveScope();
  }

  /// Reads a node that ends in `closer`, and returns what lies between its delimiters.
  std::string_view readNode(NodeKind kind, std::string_view opener, std::string_view closer) {
    const std::size_t end = rest().find(closer, opener.size());
    if (end == std::string_view::npos) {
      giveUp();
      return {};
    }
    const std::string_view markup = rest().substr(0, end + closer.size());
    while ((next_ = findSpecial<>(next_, markup.end())) != markup.end()) {
      next_ = checkCharacters(next_);
    }
    builder_.addNode(kind, markup);
    return markup.substr(opener.size(), end - opener.size());
  }

  void readCommentOrSection() {
    if (rest().starts_with("<!--")) {
      const std::string_view comment = readNode(NodeKind::Comment, "<!--", "-->");
      if (comment.ends_with('-') || comment.find("--") != std::string_view::npos) {
        doubt();
      }
    } else if (rest().starts_with("<![CDATA[") && builder_.depth() > 0) {
      readNode(NodeKind::Cdata, "<![CDATA[", "]]>");
    } else if (const auto doctype = leadingDoctype(rest());
               !doctype.empty() && elementCount_ == 0) {
      builder_.addNode(NodeKind::Doctype, doctype);
      next_ += doctype.size();
    } else {
      giveUp();
    }
  }

  void readInstruction() {
    const bool isDeclaration = next_ == start_ && readXmlDeclaration(rest()).regular;
    const std::string_view content = readNode(NodeKind::Instruction, "<?", "?>");
    const std::string_view target(content.begin(), std::ranges::find_if(content, isSpace));
    if (!isDeclaration && (!isNcName(target) || equalIgnoringCase(target, "xml"))) {
      doubt();
    }
  }

  const char* const start_;
  const char* next_;
  const char* const end_;
  syntax::TreeBuilder builder_;
  SymbolTable symbols_{builder_};
  std::size_t elementCount_ = 0;
  std::vector<PendingAttribute> pending_;
  std::vector<std::pair<std::string_view, std::string_view>> prefixed_;  ///< URI and local name.
};

}  // namespace

syntax::Tree parse(std::string_view text, const syntax::ParseOptions& options) {
  return XmlParser(text, options).parse();
}

}  // namespace worldc::xml
