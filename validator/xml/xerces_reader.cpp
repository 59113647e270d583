#include "worldc/validator/xml/xerces_reader.h"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include <utf8.h>
#include <xercesc/framework/XMLValidityCodes.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax/InputSource.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/BinInputStream.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>

#include "worldc/validator/xml/grammar_pool.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/xerces.h"

namespace worldc::xml {
namespace {

using xercesc::XMLUni;

class PieceStream final : public xercesc::BinInputStream {
 public:
  explicit PieceStream(std::span<const Piece> pieces) : pieces_(pieces) {}

  XMLFilePos curPos() const override { return position_; }
  const XMLCh* getContentType() const override { return nullptr; }

  XMLSize_t readBytes(XMLByte* destination, XMLSize_t room) override {
    XMLSize_t filled = 0;
    while (filled < room && !(current_.empty() && pieces_.empty())) {
      if (current_.empty()) {
        current_ = pieces_.front().text;
        pieces_ = pieces_.subspan(1);
      }
      const std::size_t count =
          current_.copy(reinterpret_cast<char*>(destination) + filled, room - filled);
      current_.remove_prefix(count);
      filled += count;
    }
    position_ += filled;
    return filled;
  }

 private:
  std::span<const Piece> pieces_;
  std::string_view current_;
  XMLFilePos position_ = 0;
};

class PieceSource final : public xercesc::InputSource {
 public:
  explicit PieceSource(std::span<const Piece> pieces) : pieces_(pieces) {
    setSystemId(u"source");
    setEncoding(XMLUni::fgUTF8EncodingString);  // Whatever the declaration says: see `decode`.
  }

  xercesc::BinInputStream* makeStream() const override { return new PieceStream(pieces_); }

 private:
  std::span<const Piece> pieces_;
};

enum class Uri : std::uint8_t { Unseen, None, Own, Sim, Xsi, Xmlns, Other };

/// Xerces's SAX parser, with the scanner's events taken directly: that gives error codes rather
/// than prose, and spares a copy of every name.
class TreeFiller final : public xercesc::SAX2XMLReaderImpl {
 public:
  explicit TreeFiller(const Grammar& grammar)
      : SAX2XMLReaderImpl(xercesc::XMLPlatformUtils::fgMemoryManager, &grammar.pool().grammars),
        grammar_(grammar) {
    // Together, these four keep Xerces from opening any DTD, entity or schema location.
    setProperty(XMLUni::fgXercesScannerName, const_cast<XMLCh*>(XMLUni::fgSGXMLScanner));
    setFeature(XMLUni::fgXercesLoadSchema, false);
    setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    setFeature(XMLUni::fgXercesUseCachedGrammarInParse, true);

    setFeature(XMLUni::fgSAX2CoreValidation, true);
    setFeature(XMLUni::fgXercesIdentityConstraintChecking, false);
    setFeature(XMLUni::fgXercesContinueAfterFatalError, true);  // `error` decides what is fatal.
    setContentHandler(&subscription_);
    setErrorHandler(&subscription_);
  }

  ShareResult fill(const Share& share, const Dialect& dialect, std::span<Element> elements,
                   std::span<const CutList> cuts, std::pmr::memory_resource& arena,
                   Offsets offsets) {
    job_ = {&share, &dialect, elements, cuts, &arena, offsets};
    next_ = 0;
    uris_.clear();
    if (offsets == Offsets::Track) {
      setFeature(XMLUni::fgXercesCalculateSrcOfs, true);
    }
    try {
      parse(PieceSource(share.pieces));
      if (share.skipAbsent(next_) != elements.size()) {
        refuse(0, "some of its markup cannot be told apart");
      }
    } catch (const Malformation& malformation) {
      result_.malformation = malformation;
    } catch (const xercesc::OutOfMemoryException&) {
      throw std::bad_alloc();
    }
    return std::exchange(result_, {});
  }

  void startElement(const xercesc::XMLElementDecl& /*declaration*/, unsigned uriId,
                    const XMLCh* /*prefix*/, const xercesc::RefVectorOf<xercesc::XMLAttr>& list,
                    XMLSize_t count, bool /*isEmpty*/, bool /*isRoot*/) override {
    const std::size_t index = job_.share->skipAbsent(next_);
    if (index >= job_.elements.size()) {
      refuse(0, "some of its markup cannot be told apart");
    }
    next_ = index + 1;
    open_.push_back({index, text_.size()});
    fileComplaint(index);
    if (!job_.share->owns(index)) {
      return;
    }
    Element& element = job_.elements[index];
    const Uri uri = uriOf(uriId);
    if (uri == Uri::Own || uri == Uri::Sim) {
      element.name = withoutPrefix(element.name);
      element.space = uri == Uri::Own ? Namespace::Own : Namespace::Sim;
    } else {
      element.space = Namespace::Foreign;
    }
    fillAttributes(element, list, count);
  }

  void endElement(const xercesc::XMLElementDecl& /*declaration*/, unsigned /*uriId*/,
                  bool /*isRoot*/, const XMLCh* /*prefix*/) override {
    const auto [index, textStart] = open_.back();
    open_.pop_back();
    fileComplaint(index);
    if (job_.share->owns(index)) {
      job_.elements[index].text = keep(std::u16string_view(text_).substr(textStart));
      restoreCuts(index);
    }
    text_.resize(textStart);
  }

  void docCharacters(const XMLCh* characters, XMLSize_t length, bool inCdata) override {
    Element* list =
        inCdata && job_.dialect->cdataInLists == CdataInLists::Skipped ? openNumberList() : nullptr;
    if (list) {
      list->skippedCdata = true;
      text_ += u' ';
    } else if (!open_.empty()) {
      text_.append(characters, length);
    }
  }

  void docComment(const XMLCh* /*comment*/) override {
    if (Element* list = openNumberList()) {
      list->numberList = true;
      text_ += u' ';
    }
  }

  void ignorableWhitespace(const XMLCh* /*characters*/, XMLSize_t /*length*/,
                           bool /*inCdata*/) override {}

  void error(unsigned code, const XMLCh* domain, ErrTypes type, const XMLCh* text,
             const XMLCh* /*systemId*/, const XMLCh* /*publicId*/, XMLFileLoc /*line*/,
             XMLFileLoc /*column*/) override {
    const bool ofSyntax = xercesc::XMLString::equals(domain, XMLUni::fgXMLErrDomain);
    if (type == ErrType_Warning || (ofSyntax && code == xercesc::XMLErrs::BadSchemaLocation)) {
      return;  // Schema locations are never opened, so their form does not matter.
    }
    if (type == ErrType_Fatal) {
      refuse(ofSyntax ? code : 0, toUtf8(text));
    }
    using xercesc::XMLValid;
    const bool ofValidity = xercesc::XMLString::equals(domain, XMLUni::fgValidityDomain);
    if (ofValidity && code == XMLValid::NoCharDataInCM && !open_.empty()) {
      result_.withStrayText.push_back(open_.back().index);
      result_.complaints.push_back({&job_.elements[open_.back().index], toUtf8(text)});
    } else if (!pending_) {
      pending_ = {
          nullptr, toUtf8(text),
          ofValidity && (code == XMLValid::BadXsiType || code == XMLValid::GrammarNotFound)};
    }
  }

 private:
  struct Job {
    const Share* share = nullptr;
    const Dialect* dialect = nullptr;
    std::span<Element> elements;
    std::span<const CutList> cuts;
    std::pmr::memory_resource* arena = nullptr;
    Offsets offsets = Offsets::Skip;
  };

  struct OpenElement {
    std::size_t index;
    std::size_t textStart;
  };

  [[noreturn]] void refuse(unsigned code, std::string text) {
    const auto offset = job_.offsets == Offsets::Track ? getSrcOffset() : 0;
    throw Malformation{code, std::move(text), job_.share->sourceOffsetOf(offset),
                       open_.empty() ? nullptr : &job_.elements[open_.back().index]};
  }

  /// Xerces complains of a tag just before it announces the tag.
  void fileComplaint(std::size_t index) {
    if (pending_) {
      pending_->element = &job_.elements[index];
      result_.complaints.push_back(*std::exchange(pending_, std::nullopt));
    }
  }

  Element* openNumberList() const {
    if (open_.empty() || !job_.share->owns(open_.back().index)) {
      return nullptr;
    }
    Element& element = job_.elements[open_.back().index];
    return std::ranges::count(job_.dialect->numberLists, element.name) != 0 ? &element : nullptr;
  }

  Uri uriOf(unsigned id) {
    uris_.resize(std::max<std::size_t>(uris_.size(), id + 1), Uri::Unseen);
    if (uris_[id] == Uri::Unseen) {
      uris_[id] = classify(toUtf8(getURIText(id)));
    }
    return uris_[id];
  }

  Uri classify(std::string_view uri) const {
    if (uri == kSimNamespace) {
      return Uri::Sim;
    }
    if (uri == grammar_.targetNamespace()) {
      return Uri::Own;
    }
    if (uri == kXsiNamespace) {
      return Uri::Xsi;
    }
    if (uri == "http://www.w3.org/2000/xmlns/") {
      return Uri::Xmlns;
    }
    return uri.empty() ? Uri::None : Uri::Other;
  }

  std::string_view keep(std::u16string_view text) const {
    if (text.empty()) {
      return {};
    }
    const bool ascii = std::all_of(text.begin(), text.end(), [](char16_t c) { return c < 0x80; });
    auto* start = static_cast<char*>(job_.arena->allocate(text.size() * (ascii ? 1 : 3), 1));
    if (ascii) {
      return {start, std::transform(text.begin(), text.end(), start,
                                    [](char16_t c) { return static_cast<char>(c); })};
    }
    return {start, utf8::unchecked::utf16to8(text.begin(), text.end(), start)};
  }

  /// Nothing for what is no content: namespace declarations and schema locations.
  std::string_view nameOf(const xercesc::XMLAttr& attribute) {
    const std::u16string_view local = attribute.getName();
    switch (uriOf(attribute.getURIId())) {
      case Uri::None: return local == u"xmlns" ? "" : keep(local);
      case Uri::Xmlns: return "";
      case Uri::Xsi:
        if (local == u"type") {
          return "xsi:type";
        }
        return local.ends_with(u"chemaLocation") ? "" : keep(u"xsi:" + std::u16string(local));
      default:
        return keep(u"{" + std::u16string(getURIText(attribute.getURIId())) + u"}" +
                    std::u16string(local));
    }
  }

  void fillAttributes(Element& element, const xercesc::RefVectorOf<xercesc::XMLAttr>& list,
                      XMLSize_t count) {
    element.attributeCount = 0;
    if (count == 0) {
      return;
    }
    auto* attributes = std::pmr::polymorphic_allocator<Attribute>(job_.arena).allocate(count);
    element.firstAttribute = attributes;
    for (XMLSize_t i = 0; i < count; ++i) {
      const xercesc::XMLAttr& attribute = *list.elementAt(i);
      if (const std::string_view name = nameOf(attribute); !name.empty()) {
        std::construct_at(&attributes[element.attributeCount++],
                          Attribute{name, keep(attribute.getValue())});
      }
    }
  }

  void restoreCuts(std::size_t index) const {
    Element& element = job_.elements[index];
    for (const CutList& cut : std::ranges::equal_range(job_.cuts, index, {}, &CutList::element)) {
      if (cut.attribute.empty()) {
        element.text = cut.numbers;
      } else if (const Attribute* attribute = element.attribute(cut.attribute)) {
        const_cast<Attribute*>(attribute)->value = cut.numbers;
      }
    }
  }

  const Grammar& grammar_;
  xercesc::DefaultHandler subscription_;  ///< Xerces sends events only if it has a handler.
  Job job_;
  ShareResult result_;
  std::optional<Complaint> pending_;
  std::size_t next_ = 0;
  std::vector<OpenElement> open_;
  std::u16string text_;  ///< Of all open elements, outermost first.
  std::vector<Uri> uris_;
};

}  // namespace

ShareResult readShare(const Share& share, const Dialect& dialect, std::span<Element> elements,
                      std::span<const CutList> cuts, std::pmr::memory_resource& arena,
                      Offsets offsets) {
  // Making a parser takes as long as reading a small file, so one that met no fault is kept.
  thread_local std::map<const Grammar*, std::unique_ptr<TreeFiller>> idle;
  std::unique_ptr<TreeFiller> filler = std::move(idle[&dialect.grammar]);
  if (!filler) {
    filler = std::make_unique<TreeFiller>(dialect.grammar);
  }
  ShareResult result = filler->fill(share, dialect, elements, cuts, arena, offsets);
  if (!result.malformation && result.complaints.empty() && offsets == Offsets::Skip) {
    idle[&dialect.grammar] = std::move(filler);
  }
  return result;
}

}  // namespace worldc::xml
