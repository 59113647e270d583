#pragma once

#include <optional>

#include "worldc/validator/script/entity_tags.h"
#include "worldc/validator/script/globals.h"

namespace worldc::script {

/// Works out what is evident about an expression. It follows variables, but no calls of the
/// scripts' own functions, and gives up after a few steps.
class Evaluator {
 public:
  Evaluator(const Globals& globals, const EntityTags& tags) : globals_(globals), tags_(tags) {}

  const Globals& globals() const { return globals_; }
  const EntityTags& tags() const { return tags_; }

  ValueType typeOf(Expression expression) const;
  ValueType typeOfGlobal(std::string_view name) const;

  /// What a variable, or a property of an object literal, holds if it only ever gets one value.
  /// Otherwise the expression itself.
  Expression follow(Expression expression) const;

  /// A literal, or a sum or template that has one, with `kComputed` for its other parts.
  std::optional<CodeText> textOf(Expression expression) const;

 private:
  /// Nothing if there are too many, or code that cannot be seen may add to them.
  std::optional<std::vector<Expression>> valuesOf(Expression identifier) const;
  std::optional<std::vector<Expression>> valuesOfGlobal(std::string_view name) const;

  Expression follow(Expression expression, int& steps) const;
  std::optional<Expression> valueOfProperty(Expression member, int& steps) const;
  ValueType typeOf(Expression expression, int& steps) const;
  ValueType typeOfName(Expression identifier, int& steps) const;
  ValueType commonTypeOf(std::span<const Expression> values, int& steps) const;
  ValueType typeOfProperty(Expression member, int& steps) const;
  ValueType typeOfCall(Expression call, int& steps) const;
  std::optional<TypeId> typeOfTaggedEntity(Expression call) const;
  bool isPlainClass(Expression callee) const;

  const Globals& globals_;
  const EntityTags& tags_;
};

}  // namespace worldc::script
