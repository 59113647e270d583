#pragma once

#include <mutex>
#include <string>

#include <xercesc/framework/XMLGrammarPoolImpl.hpp>

#include "worldc/validator/xml/grammar.h"

namespace worldc::xml {

struct Grammar::Pool {
  xercesc::XMLGrammarPoolImpl grammars;  ///< Locked.
  std::string targetNamespace;
  std::vector<std::string> attributesWithListedValues;
  std::once_flag described;
  Schema schema;
};

/// Restates the compiled grammars in plain terms.
Schema describeSchema(Grammar::Pool& pool);

}  // namespace worldc::xml
