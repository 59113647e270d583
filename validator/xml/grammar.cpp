#include "worldc/validator/xml/grammar.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <stdexcept>

#include <xercesc/util/BinMemInputStream.hpp>
#include <xercesc/validators/schema/ComplexTypeInfo.hpp>
#include <xercesc/validators/schema/SchemaGrammar.hpp>

#include "worldc/validator/xml/grammar_pool.h"
#include "worldc/validator/xml/xerces.h"

namespace worldc::xml {
namespace {

struct CompiledSchema {
  std::string_view fileName;
  std::string_view targetNamespace;
  std::string_view grammars;  ///< As Xerces serialises a pool.
};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverlength-strings"
constexpr std::array kCompiledSchemas{
#include "compiled_schemas.inc"
};
#pragma GCC diagnostic pop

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

void addListedAttributes(const xercesc::ComplexTypeInfo& type, std::vector<std::string>& names) {
  for (XMLSize_t i = 0; type.hasAttDefs() && i < type.getAttDefList().getAttDefCount(); ++i) {
    const auto& attribute =
        static_cast<const xercesc::SchemaAttDef&>(type.getAttDefList().getAttDef(i));
    const xercesc::DatatypeValidator* values = attribute.getDatatypeValidator();
    if (values && values->getEnumString()) {
      names.push_back(toUtf8(attribute.getAttName()->getLocalPart()));
    }
  }
}

}  // namespace

Grammar::Grammar(std::string_view fileName) : pool_(std::make_unique<Pool>()) {
  const auto* schema = std::ranges::find(kCompiledSchemas, fileName, &CompiledSchema::fileName);
  if (schema == kCompiledSchemas.end()) {
    throw std::logic_error("no embedded schema is named " + std::string(fileName));
  }
  xercesc::BinMemInputStream bytes(reinterpret_cast<const XMLByte*>(schema->grammars.data()),
                                   schema->grammars.size(),
                                   xercesc::BinMemInputStream::BufOpt_Reference);
  pool_->grammars.deserializeGrammars(&bytes);
  pool_->targetNamespace = schema->targetNamespace;
  forEachComplexType(pool_->grammars, [this](xercesc::ComplexTypeInfo& type) {
    buildLazyParts(type);
    addListedAttributes(type, pool_->attributesWithListedValues);
  });
  pool_->grammars.lockPool();
}

const Grammar& Grammar::named(std::string_view fileName) {
  startXerces();
  static std::mutex mutex;
  // Never destroyed, because Xerces's own globals may go first.
  static auto& compiled = *new std::map<std::string, Grammar, std::less<>>;
  const std::lock_guard lock(mutex);
  const auto found = compiled.find(fileName);
  return found != compiled.end() ? found->second
                                 : compiled.emplace(fileName, Grammar(fileName)).first->second;
}

const std::string& Grammar::targetNamespace() const { return pool_->targetNamespace; }

std::span<const std::string> Grammar::attributesWithListedValues() const {
  return pool_->attributesWithListedValues;
}

const Schema& Grammar::schema() const {
  std::call_once(pool_->described, [this] { pool_->schema = describeSchema(*pool_); });
  return pool_->schema;
}

}  // namespace worldc::xml
