#include "worldc/validator/schema/xerces_reader.h"

#include <atomic>
#include <utility>
#include <vector>

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLErrorCodes.hpp>
#include <xercesc/framework/XMLValidityCodes.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>

#include "worldc/validator/schema/grammar_pool.h"
#include "worldc/validator/xerces.h"

namespace worldc::schema {
namespace {

using xercesc::XMLUni;

std::atomic<std::uint64_t> allElementsRead = 0;

}  // namespace

/// Xerces's SAX parser, with the scanner's events taken directly: that gives error codes rather
/// than prose.
class XercesReader::Parser final : public xercesc::SAX2XMLReaderImpl {
 public:
  explicit Parser(const Grammar& grammar)
      : SAX2XMLReaderImpl(xercesc::XMLPlatformUtils::fgMemoryManager, &grammar.pool().grammars) {
    // Together, these four make Xerces refuse to open any DTD, entity or schema location.
    setProperty(XMLUni::fgXercesScannerName, const_cast<XMLCh*>(XMLUni::fgSGXMLScanner));
    setFeature(XMLUni::fgXercesLoadSchema, false);
    setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    setFeature(XMLUni::fgXercesUseCachedGrammarInParse, true);

    setFeature(XMLUni::fgSAX2CoreValidation, true);
    setFeature(XMLUni::fgXercesIdentityConstraintChecking, false);
    setFeature(XMLUni::fgXercesCalculateSrcOfs, true);
    setFeature(XMLUni::fgXercesContinueAfterFatalError, true);  // `error` decides what is fatal.
    setContentHandler(&subscription_);
    setErrorHandler(&subscription_);
  }

  XercesResult read(std::string_view document, ValueListener* listener) {
    listener_ = listener;
    open_.clear();
    pending_.reset();
    xercesc::MemBufInputSource input(reinterpret_cast<const XMLByte*>(document.data()),
                                     document.size(), u"source");
    input.setCopyBufToStream(false);
    input.setEncoding(XMLUni::fgUTF8EncodingString);  // Whatever the declaration says.
    try {
      parse(input);
    } catch (const Malformation& malformation) {
      result_.malformation = malformation;
    } catch (const xercesc::OutOfMemoryException&) {
      throw std::bad_alloc();
    }
    allElementsRead += result_.elementCount;
    return std::exchange(result_, {});
  }

  void startElement(const xercesc::XMLElementDecl& /*declaration*/, unsigned /*uriId*/,
                    const XMLCh* /*prefix*/, const xercesc::RefVectorOf<xercesc::XMLAttr>& list,
                    XMLSize_t count, bool /*isEmpty*/, bool /*isRoot*/) override {
    open_.push_back(result_.elementCount++);
    fileComplaint();
    for (XMLSize_t i = 0; listener_ && i < count; ++i) {
      const xercesc::XMLAttr& attribute = *list.elementAt(i);
      listener_->attribute(toUtf8(attribute.getQName()), toUtf8(attribute.getValue()));
    }
  }

  void endElement(const xercesc::XMLElementDecl& /*declaration*/, unsigned /*uriId*/,
                  bool /*isRoot*/, const XMLCh* /*prefix*/) override {
    fileComplaint();
    if (listener_) {
      listener_->endElement(open_.back());
    }
    open_.pop_back();
  }

  void docCharacters(const XMLCh* characters, XMLSize_t length, bool inCdata) override {
    tell(inCdata ? Characters::Cdata : Characters::Text, {characters, length});
  }

  void docComment(const XMLCh* comment) override { tell(Characters::Comment, comment); }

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
      throw Malformation{ofSyntax ? code : 0, toUtf8(text), getSrcOffset(),
                         open_.empty() ? std::nullopt : std::optional(open_.back())};
    }
    if (!ofSyntax && code == xercesc::XMLValid::NoCharDataInCM && !open_.empty()) {
      result_.complaints.emplace(open_.back(), toUtf8(text));
    } else if (!pending_) {
      pending_ = toUtf8(text);
    }
  }

 private:
  /// Xerces complains of a tag just before it announces the tag.
  void fileComplaint() {
    if (pending_) {
      result_.complaints.emplace(open_.back(), *std::exchange(pending_, std::nullopt));
    }
  }

  void tell(Characters kind, std::u16string_view text) {
    if (listener_ && !open_.empty()) {
      listener_->characters(open_.back(), kind, text);
    }
  }

  xercesc::DefaultHandler subscription_;  ///< Xerces sends events only if it has a handler.
  ValueListener* listener_ = nullptr;
  XercesResult result_;
  std::optional<std::string> pending_;
  std::vector<std::size_t> open_;
};

XercesReader::XercesReader(const Grammar& grammar) : parser_(std::make_unique<Parser>(grammar)) {}
XercesReader::~XercesReader() = default;

XercesResult XercesReader::read(std::string_view document, ValueListener* listener) {
  return parser_->read(document, listener);
}

std::uint64_t XercesReader::elementsRead() { return allElementsRead; }

}  // namespace worldc::schema
