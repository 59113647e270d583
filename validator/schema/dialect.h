#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "worldc/validator/schema/grammar.h"
#include "worldc/validator/syntax/parse_options.h"

namespace worldc::schema {

enum class UnknownChildren : std::uint8_t {
  Skip,
  Descend,  ///< What an unknown element holds is judged as if its parent held it.
};

enum class XsiPrefix : std::uint8_t { Declared, Implied };

/// A grammar, and the liberties that a language's players take with it.
struct Dialect {
  const Grammar& grammar;
  syntax::ParseOptions parsing;
  /// Other namespaces that are read as the grammar's own. An empty one stands for none at all.
  std::vector<std::string_view> aliases;
  XsiPrefix xsi = XsiPrefix::Declared;
  UnknownChildren unknownChildren = UnknownChildren::Skip;

  syntax::Namespace spaceOf(std::string_view uri) const {
    if (uri == syntax::kSimNamespace) {
      return syntax::Namespace::Sim;
    }
    const bool own = uri == grammar.targetNamespace() || std::ranges::count(aliases, uri) != 0;
    return own ? syntax::Namespace::Own : syntax::Namespace::Foreign;
  }
};

}  // namespace worldc::schema
