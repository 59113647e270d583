#include "worldc/validator/schema/grammar.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <vector>

#include <xercesc/util/BinMemInputStream.hpp>
#include <xercesc/validators/schema/ComplexTypeInfo.hpp>
#include <xercesc/validators/schema/SchemaGrammar.hpp>
#include <zstd.h>

#include "worldc/validator/schema/grammar_pool.h"
#include "worldc/validator/schema/shapes.h"
#include "worldc/validator/xerces.h"

namespace worldc::schema {
namespace {

struct CompiledSchema {
  std::string_view fileName;
  std::string_view targetNamespace;
  std::string_view grammars;  ///< As Xerces serialises a pool, in a zstd frame.
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr std::array kCompiledSchemas{
#include "compiled_schemas.inc"
};
#pragma GCC diagnostic pop

std::vector<XMLByte> decompressGrammars(std::string_view frame) {
  std::vector<XMLByte> bytes(ZSTD_getFrameContentSize(frame.data(), frame.size()));
  if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != bytes.size()) {
    throw std::bad_alloc();  // The frame is our own, so nothing else can fail.
  }
  return bytes;
}

void forEachComplexType(xercesc::XMLGrammarPool& pool,
                        const std::function<void(xercesc::ComplexTypeInfo&)>& visit) {
  for (auto grammars = pool.getGrammarEnumerator(); grammars.hasMoreElements();) {
    auto& grammar = static_cast<xercesc::SchemaGrammar&>(grammars.nextElement());
    xercesc::RefHashTableOfEnumerator<xercesc::ComplexTypeInfo> types(
        grammar.getComplexTypeRegistry());
    while (types.hasMoreElements()) {
      visit(types.nextElement());
    }
  }
}

/// Xerces builds parts of a grammar on first use, with no lock, even in a locked pool.
void buildLazyParts(xercesc::ComplexTypeInfo& type) {
  type.getContentModel();
  type.getFormattedContentModel();
}

}  // namespace

Grammar::Grammar(std::string_view fileName)
    : pool_(std::make_unique<Pool>()), shapes_(std::make_unique<ShapeCache>(*this)) {
  const auto* schema = std::ranges::find(kCompiledSchemas, fileName, &CompiledSchema::fileName);
  if (schema == kCompiledSchemas.end()) {
    throw std::logic_error("no embedded schema is named " + std::string(fileName));
  }
  const std::vector<XMLByte> serialised = decompressGrammars(schema->grammars);
  xercesc::BinMemInputStream bytes(serialised.data(), serialised.size(),
                                   xercesc::BinMemInputStream::BufOpt_Reference);
  pool_->grammars.deserializeGrammars(&bytes);
  targetNamespace_ = schema->targetNamespace;
  pool_->grammars.lockPool();
  schema_ = describeSchema(*pool_, targetNamespace_);
}

void Grammar::prepareForThreads() const {
  std::call_once(prepared_, [this] {
    const std::unique_lock paused = shapes_->pause();
    forEachComplexType(pool_->grammars, buildLazyParts);
  });
}

const Grammar& Grammar::named(std::string_view fileName) {
  startXerces();
  static std::mutex mutex;
  // Never destroyed, because Xerces's own globals may go first.
  static auto& compiled = *new std::map<std::string, const Grammar*, std::less<>>;
  const std::lock_guard lock(mutex);
  const auto found = compiled.find(fileName);
  return found != compiled.end() ? *found->second
                                 : *compiled.emplace(fileName, new Grammar(fileName)).first->second;
}

}  // namespace worldc::schema
