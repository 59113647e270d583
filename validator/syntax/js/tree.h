#pragma once

// The abstract syntax tree of a script. A chain such as `a + b + ...` is as deep as it is long, so
// nothing may recurse over it without a bound.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/syntax/tree.h"

namespace worldc::js {

using syntax::Span;

enum class Kind : std::uint8_t {
  Other,
  Program,

  // Statements, from `Block` through `Export`.
  Block,
  ExpressionStatement,
  Variables,
  FunctionDeclaration,
  ClassDeclaration,
  If,
  Switch,
  For,
  ForEach,  ///< With `in` or `of`.
  While,    ///< With `do` too.
  Try,
  With,
  Break,
  Continue,
  Return,
  Throw,
  Labelled,
  SimpleStatement,  ///< `;` or `debugger`.
  Import,
  Export,

  // Their parts.
  Declarator,
  Else,
  SwitchBody,
  Case,
  DefaultCase,
  Catch,
  Finally,
  Label,

  // Functions and classes.
  FunctionExpression,
  Arrow,
  Method,
  Parameters,
  ClassExpression,
  Extends,
  ClassBody,
  ClassField,
  StaticBlock,

  // Patterns.
  ObjectPattern,
  ArrayPattern,
  PairPattern,
  DefaultValue,
  Rest,

  // Expressions, and their parts.
  Identifier,
  PropertyName,
  PrivateName,
  ComputedName,
  This,
  Super,
  MetaProperty,
  Null,
  Boolean,
  Number,
  String,
  Regex,
  Template,
  Substitution,
  Object,
  Pair,
  Array,
  Spread,
  Elision,  ///< A comma with nothing before it.
  Member,
  Subscript,
  Call,
  New,
  Arguments,
  Assignment,
  CompoundAssignment,
  Update,
  Unary,
  Binary,
  Conditional,
  Sequence,
  Await,
  Yield,

  // The grammar has these, but the language does not.
  Decorator,
  Jsx,
};

/// What a node is to its parent. The names are the grammar's.
enum class Field : std::uint8_t {
  None,
  Name,
  Key,
  Property,
  Value,
  Left,
  Right,
  Object,
  Callee,
  Arguments,
  Parameters,  ///< Also the lone parameter of an arrow function or of `catch`.
  Body,
  Condition,
  Consequence,
};

/// The operator or keyword of a node, where a rule depends on it.
enum class Operator : std::uint8_t {
  Other,
  Plus,
  Power,
  Star,  ///< On a function, it makes a generator.
  And,
  Or,
  Coalesce,
  Not,
  Equal,  ///< `==` or `===`.
  Unequal,
  In,
  Typeof,
  Delete,
  LogicalAssignment,
  Get,
  Set,
  Var,
  Let,
  Const,
};

/// Nodes lie in one array in the order of the text, so a node's descendants follow it.
struct Node {
  std::uint32_t offset = 0;
  std::uint32_t end = 0;
  std::uint32_t descendantCount = 0;
  std::uint32_t parentDistance = 0;  ///< 0 for the root.
  Kind kind = Kind::Other;
  Field field = Field::None;
  Operator op = Operator::Other;
  bool isParenthesized : 1 = false;
  bool isAsync : 1 = false;
  bool isStatic : 1 = false;
  bool isOptional : 1 = false;   ///< It has `?.`.
  bool isShorthand : 1 = false;  ///< An identifier that is also the key of a property.
  bool endsInComma : 1 = false;
  bool isStrict : 1 = false;
  bool isDeferred : 1 = false;  ///< It lies in a function, so it runs only when that is called.

  bool operator==(const Node&) const = default;

  Span span() const { return {offset, end - offset}; }
  std::span<const Node> subtree() const { return {this, std::size_t{descendantCount} + 1}; }
  syntax::Siblings<Node> children() const { return syntax::Siblings<Node>(subtree().subspan(1)); }
  const Node& parent() const { return *(this - parentDistance); }
  const Node* firstChild() const { return descendantCount > 0 ? this + 1 : nullptr; }
  const Node* nextSibling() const {
    const Node* next = this + subtree().size();
    return next <= &parent().subtree().back() ? next : nullptr;
  }

  /// Null if it has none.
  const Node* child(Field wanted) const {
    for (const Node& candidate : children()) {
      if (candidate.field == wanted) {
        return &candidate;
      }
    }
    return nullptr;
  }

  template <class... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }
  bool isStatement() const { return kind >= Kind::Block && kind <= Kind::Export; }
  bool isFunction() const {
    return is(Kind::FunctionDeclaration, Kind::FunctionExpression, Kind::Arrow, Kind::Method);
  }
  bool isClass() const { return is(Kind::ClassDeclaration, Kind::ClassExpression); }
  bool isEqualityTest() const { return op == Operator::Equal || op == Operator::Unequal; }
  bool isLogical() const {
    return is(Kind::Binary) && op >= Operator::And && op <= Operator::Coalesce;
  }
};

struct Tree {
  std::string_view text;
  std::vector<Node> nodes;
  std::vector<Span> comments;

  const Node& root() const { return nodes.front(); }
  std::string_view textOf(Span span) const { return text.substr(span.offset, span.length); }
  std::string_view textOf(const Node& node) const { return textOf(node.span()); }
  std::size_t indexOf(const Node& node) const {
    return static_cast<std::size_t>(&node - nodes.data());
  }
};

/// Calls `enter` for each node in order, and `leave` once its descendants have had their turn.
template <class Enter, class Leave>
void walk(const Tree& tree, Enter enter, Leave leave) {
  for (const Node& node : tree.nodes) {
    enter(node);
    for (const Node* open = &node; &open->subtree().back() == &node; open = &open->parent()) {
      leave(*open);
      if (open->parentDistance == 0) {
        break;
      }
    }
  }
}

/// Why an engine would refuse a script.
struct SyntaxError {
  enum class Cause : std::uint8_t { Grammar, Redeclaration, Nesting };

  struct Hint {
    Span span;
    std::string message;
  };

  Span span;
  std::string message;
  std::string help;
  std::optional<Hint> hint;
  Cause cause = Cause::Grammar;
};

}  // namespace worldc::js
