#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "worldc/validator/syntax/js/tree.h"

namespace worldc::js {

enum class BindingKind : std::uint8_t {
  Undeclared,  ///< The script uses the name, and leaves it to the global scope.
  Var,
  Function,
  Parameter,
  Let,
  Const,
  Class,
};

constexpr bool isLexical(BindingKind kind) { return kind >= BindingKind::Let; }

enum class Access : std::uint8_t {
  Read,
  Write,  ///< Without reading it first.
  Probe,  ///< Under `typeof` or `delete`, or within `with`: it need not exist.
};

struct Reference {
  const Node* node;
  Access access;
};

struct Binding {
  std::string_view name;
  BindingKind kind = BindingKind::Undeclared;
  const Node* declaration = nullptr;  ///< The name in the first; null if it is undeclared.
  const Node* scope = nullptr;        ///< The root, for a global name.
  /// Each expression or declaration that gives it a value. Null stands for one that is unknown.
  std::vector<const Node*> values;
  std::vector<Reference> references;  ///< Only of a global name.

  bool isGlobal() const { return scope->is(Kind::Program); }
};

struct Scopes {
  std::vector<Binding> bindings;
  std::vector<std::uint32_t> bindingIndexes;  ///< For each node that is an identifier.

  const Binding& bindingOf(const Tree& tree, const Node& identifier) const {
    return bindings[bindingIndexes[tree.indexOf(identifier)]];
  }
};

/// Finds what each identifier refers to. Gives the first declaration that is not allowed.
std::optional<SyntaxError> analyzeScopes(const Tree& tree, Scopes& scopes);

/// Whether the expression is only assigned to: by `=`, in a pattern, or as the variable of a loop.
bool isAssignmentTarget(const Node& node);

}  // namespace worldc::js
