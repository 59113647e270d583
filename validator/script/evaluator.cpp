#include "worldc/validator/script/evaluator.h"

#include <algorithm>

#include "worldc/validator/syntax/js/literals.h"

namespace worldc::script {
namespace {

constexpr int kMostSteps = 24;
constexpr std::size_t kMostValues = 6;

bool isText(const js::Node& node) { return node.is(js::Kind::String, js::Kind::Template); }
bool isSum(const js::Node& node) {
  return node.is(js::Kind::Binary) && node.op == js::Operator::Plus;
}

/// The result that all of them have, if they agree.
ValueType commonResultOf(const Members& members) {
  const auto agrees = [&](const ApiMember* one) { return one->result == members.front()->result; };
  return !members.empty() && std::ranges::all_of(members, agrees) ? members.front()->result
                                                                  : ValueType();
}

std::size_t countArguments(const js::Node& call) {
  std::size_t count = 0;
  for ([[maybe_unused]] const js::Node& argument : call.firstChild()->nextSibling()->children()) {
    ++count;
  }
  return count;
}

}  // namespace

std::optional<std::vector<Expression>> Evaluator::valuesOfGlobal(std::string_view name) const {
  const Global* global = globals_.find(name);
  if (!global || global->values.size() > kMostValues) {
    return std::nullopt;
  }
  const bool isFixed =
      global->kind == js::BindingKind::Const || global->kind == js::BindingKind::Class;
  // A script may define a predefined name only as a fallback, for tests outside the player.
  return isFixed || (!globals_.mayBeDefined(name) && !globals_.isPredefined(name))
             ? std::optional(global->values)
             : std::nullopt;
}

std::optional<std::vector<Expression>> Evaluator::valuesOf(Expression identifier) const {
  const Program& program = *identifier.unit->program;
  const js::Binding& binding = program.scopes.bindingOf(program.tree, *identifier.node);
  if (binding.isGlobal()) {
    return valuesOfGlobal(binding.name);
  }
  if (binding.values.size() > kMostValues) {
    return std::nullopt;
  }
  std::vector<Expression> values;
  for (const js::Node* value : binding.values) {
    values.push_back({identifier.unit, value});
  }
  return values;
}

Expression Evaluator::follow(Expression expression) const {
  int steps = kMostSteps;
  return follow(expression, steps);
}

Expression Evaluator::follow(Expression expression, int& steps) const {
  if (--steps < 0) {
    return expression;
  }
  std::optional<Expression> value;
  if (expression.node->is(js::Kind::Member)) {
    value = valueOfProperty(expression, steps);
  } else if (expression.node->is(js::Kind::Identifier)) {
    const auto values = valuesOf(expression);
    value = values && values->size() == 1 ? std::optional(values->front()) : std::nullopt;
  }
  return value && value->node ? follow(*value, steps) : expression;
}

std::optional<Expression> Evaluator::valueOfProperty(Expression member, int& steps) const {
  constexpr std::uint32_t kLargestObject = 2000;  // In nodes, as each use searches it.
  const std::string_view name = js::propertyNameOf(member.unit->tree(), *member.node);
  if (!globals_.hasKey(name) || globals_.assignsProperty(name)) {
    return std::nullopt;
  }
  const Expression object = follow(member.at(*member.node->firstChild()), steps);
  std::optional<Expression> value;
  if (object.node->is(js::Kind::Object) && object.node->descendantCount <= kLargestObject) {
    for (const js::Node& property : object.node->children()) {
      if (property.is(js::Kind::Spread)) {
        value.reset();
      } else if (property.is(js::Kind::Pair) &&
                 js::propertyNameOf(object.unit->tree(), property) == name) {
        value = object.at(*property.child(js::Field::Value));
      }
    }
  }
  return value;
}

ValueType Evaluator::typeOf(Expression expression) const {
  int steps = kMostSteps;
  return typeOf(expression, steps);
}

ValueType Evaluator::typeOfGlobal(std::string_view name) const {
  int steps = kMostSteps;
  const auto values = valuesOfGlobal(name);
  return values ? commonTypeOf(*values, steps) : ValueType();
}

ValueType Evaluator::typeOf(Expression expression, int& steps) const {
  if (!expression.node || --steps < 0) {
    return {};
  }
  switch (expression.node->kind) {
    case js::Kind::Null: return {Category::Null};
    case js::Kind::Boolean: return {Category::Boolean};
    case js::Kind::Number: return {Category::Number};
    case js::Kind::String:
    case js::Kind::Template: return {Category::String};
    case js::Kind::Array: return {Category::Array};
    case js::Kind::Object: return {Category::Object};
    case js::Kind::FunctionDeclaration:
    case js::Kind::FunctionExpression:
    case js::Kind::Arrow: return {Category::Function};
    case js::Kind::Identifier: return typeOfName(expression, steps);
    case js::Kind::Member:
    case js::Kind::Subscript: return typeOfProperty(expression, steps);
    case js::Kind::Call:
    case js::Kind::New: return typeOfCall(expression, steps);
    default: return {};
  }
}

ValueType Evaluator::typeOfName(Expression identifier, int& steps) const {
  const Program& program = *identifier.unit->program;
  const js::Binding& binding = program.scopes.bindingOf(program.tree, *identifier.node);
  if (binding.kind == js::BindingKind::Undeclared && !globals_.find(binding.name)) {
    const std::optional<TypeId> type = findGlobalType(binding.name);
    return type ? ValueType{Category::Type, *type}
                : ValueType{binding.name == "undefined" ? Category::Null : Category::Unknown};
  }
  const auto values = valuesOf(identifier);
  return values ? commonTypeOf(*values, steps) : ValueType();
}

/// Null does not count, as a variable is often null until it has its value.
ValueType Evaluator::commonTypeOf(std::span<const Expression> values, int& steps) const {
  std::optional<ValueType> common;
  for (const Expression& value : values) {
    const ValueType type = typeOf(value, steps);
    if (type.category == Category::Null) {
      continue;
    }
    if (type.category == Category::Unknown || (common && type != *common)) {
      return {};
    }
    common = type;
  }
  return common.value_or(ValueType());
}

ValueType Evaluator::typeOfProperty(Expression member, int& steps) const {
  const ValueType object = typeOf(member.at(*member.node->firstChild()), steps);
  const std::string_view name = js::propertyNameOf(member.unit->tree(), *member.node);
  if (!object.isOfApi() || name.empty()) {
    const bool isOwnMethod =
        member.node->firstChild()->is(js::Kind::This) && globals_.isOnlyMethod(name);
    return {isOwnMethod ? Category::Function : Category::Unknown};
  }
  const Members found = findMembers(object, name);
  return std::ranges::any_of(found, &ApiMember::isCallable) ? ValueType() : commonResultOf(found);
}

bool Evaluator::isPlainClass(Expression callee) const {
  const js::Node& definition = *follow(callee).node;
  const js::Node* head = definition.isClass() ? definition.firstChild() : nullptr;
  if (head && head->field == js::Field::Name) {
    head = head->nextSibling();
  }
  return head && head->is(js::Kind::ClassBody);
}

ValueType Evaluator::typeOfCall(Expression call, int& steps) const {
  const Expression callee = call.at(*call.node->firstChild());
  if (call.node->is(js::Kind::New) || !callee.node->is(js::Kind::Member)) {
    const ValueType type = typeOf(callee, steps);
    if (type.category == Category::Type) {
      return commonResultOf(findConstructors(type.type));
    }
    return {call.node->is(js::Kind::New) && isPlainClass(callee) ? Category::Object
                                                                 : Category::Unknown};
  }
  const ValueType object = typeOf(callee.at(*callee.node->firstChild()), steps);
  if (!object.isOfApi()) {
    const bool binds = js::propertyNameOf(call.unit->tree(), *callee.node) == "bind" &&
                       !globals_.definesProperty("bind");
    return {binds ? Category::Function : Category::Unknown};
  }
  Members methods = findMembers(object, js::propertyNameOf(call.unit->tree(), *callee.node));
  const std::size_t count = countArguments(*call.node);
  std::erase_if(methods, [&](const ApiMember* one) {
    return !one->isCallable() || (methods.size() > 1 && !one->takes(count));
  });
  if (methods.size() == 1 && count == 1 && methods.front()->result.category == Category::Subtype &&
      methods.front()->parameters.front().role == Role::Tag) {
    if (const std::optional<TypeId> type = typeOfTaggedEntity(call)) {
      return {Category::Instance, *type};
    }
  }
  return commonResultOf(methods);
}

std::optional<TypeId> Evaluator::typeOfTaggedEntity(Expression call) const {
  const js::Node& argument = *call.node->firstChild()->nextSibling()->firstChild();
  if (!argument.is(js::Kind::String)) {
    return std::nullopt;
  }
  const std::string_view tag = call.unit->tree().textOf(js::textSpansOf(argument).front());
  // A script could give the tag to an entity of another type.
  return globals_.mayMention(tag) ? std::nullopt : tags_.typeOf(tag);
}

std::optional<CodeText> Evaluator::textOf(Expression expression) const {
  constexpr std::size_t kLongestConstant = 256;  // Or repeats could make the text huge.
  const std::string_view script = expression.unit->code.text();
  syntax::DecodedText text;
  bool hasLiteral = false;
  const auto appendOperand = [&](const js::Node& operand) {
    const Expression value = follow(expression.at(operand));
    if (isText(*value.node) && value.node->descendantCount == 0 &&
        value.node->span().length <= kLongestConstant) {
      syntax::DecodedText constant;
      js::appendDecoded(value.unit->code.text(), js::textSpansOf(*value.node).front(), constant);
      text.append(constant.text(), operand.span());
      hasLiteral = true;
    } else {
      text.append(kComputed, operand.span());
    }
  };
  const std::span<const js::Node> nodes = expression.node->subtree();
  for (std::size_t i = 0; i < nodes.size(); i += isSum(nodes[i]) ? 1 : nodes[i].subtree().size()) {
    const js::Node& part = nodes[i];
    if (isText(part)) {
      hasLiteral = true;
      const js::Node* substitution = part.firstChild();
      for (const js::Span span : js::textSpansOf(part)) {
        js::appendDecoded(script, span, text);
        if (substitution) {
          appendOperand(*substitution->firstChild());
          substitution = substitution->nextSibling();
        }
      }
    } else if (!isSum(part)) {
      appendOperand(part);
    }
  }
  if (!hasLiteral) {
    return std::nullopt;
  }
  return CodeText(expression.unit->code, std::move(text));
}

}  // namespace worldc::script
