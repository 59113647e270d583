#pragma once

#include <xercesc/framework/XMLGrammarPoolImpl.hpp>

#include "worldc/validator/schema/grammar.h"

namespace worldc::schema {

struct Grammar::Pool {
  xercesc::XMLGrammarPoolImpl grammars;  ///< Locked.
};

/// Restates the compiled grammars in plain terms.
Schema describeSchema(Grammar::Pool& pool, std::string_view targetNamespace);

}  // namespace worldc::schema
