// A step of the build: has Xerces compile each embedded schema, and writes the grammars as C++
// initialisers. Compiling one at run time took a quarter of the time of checking a small file.

#include <algorithm>
#include <array>
#include <fstream>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/framework/XMLGrammarPoolImpl.hpp>
#include <xercesc/internal/BinMemOutputStream.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <zstd.h>

#include "worldc/validator/xerces.h"

namespace worldc::schema {
namespace {

struct EmbeddedSchema {
  std::string_view fileName;
  std::string_view text;
};

constexpr std::array kEmbeddedSchemas{
#include "embedded_schemas.inc"
};

std::unique_ptr<xercesc::InputSource> openEmbedded(std::string_view fileName) {
  const auto* found = std::ranges::find(kEmbeddedSchemas, fileName, &EmbeddedSchema::fileName);
  if (found == kEmbeddedSchemas.end()) {
    throw std::logic_error("no schema is named " + std::string(fileName));
  }
  return std::make_unique<xercesc::MemBufInputSource>(
      reinterpret_cast<const XMLByte*>(found->text.data()), found->text.size(),
      toUtf16(fileName).c_str());
}

class SchemaLoadHandler final : public xercesc::DefaultHandler {
 public:
  xercesc::InputSource* resolveEntity(const XMLCh* /*publicId*/, const XMLCh* systemId) override {
    return openEmbedded(toUtf8(systemId)).release();
  }
  void error(const xercesc::SAXParseException& fault) override { fatalError(fault); }
  void fatalError(const xercesc::SAXParseException& fault) override {
    throw std::logic_error("a schema is faulty: " + toUtf8(fault.getMessage()));
  }
};

/// The grammars are mostly zeros, and would otherwise take more than a tenth of the program.
std::vector<unsigned char> compress(const xercesc::BinMemOutputStream& bytes) {
  constexpr int kLevel = 19;
  std::vector<unsigned char> frame(ZSTD_compressBound(bytes.getSize()));
  frame.resize(
      ZSTD_compress(frame.data(), frame.size(), bytes.getRawBuffer(), bytes.getSize(), kLevel));
  return frame;
}

void writeGrammar(std::string_view fileName, std::ostream& out) {
  xercesc::XMLGrammarPoolImpl pool;
  SchemaLoadHandler handler;
  xercesc::SAX2XMLReaderImpl loader(xercesc::XMLPlatformUtils::fgMemoryManager, &pool);
  loader.setErrorHandler(&handler);
  loader.setEntityResolver(&handler);
  const xercesc::Grammar* loaded =
      loader.loadGrammar(*openEmbedded(fileName), xercesc::Grammar::SchemaGrammarType, true);
  xercesc::BinMemOutputStream bytes;
  pool.serializeGrammars(&bytes);
  const std::vector<unsigned char> frame = compress(bytes);

  out << "CompiledSchema{\"" << fileName << "\", \"" << toUtf8(loaded->getTargetNamespace())
      << "\", {\"" << std::oct;
  std::ranges::for_each(frame, [&](unsigned byte) { out << '\\' << byte; });
  out << "\", " << std::dec << frame.size() << "}},\n";
}

}  // namespace
}  // namespace worldc::schema

int main(int argc, char** argv) try {
  worldc::startXerces();
  std::ofstream out;
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.open(argv[argc - 1]);
  for (const auto& schema : worldc::schema::kEmbeddedSchemas) {
    worldc::schema::writeGrammar(schema.fileName, out);
  }
  out.close();
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
