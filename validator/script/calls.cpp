#include "worldc/validator/script/calls.h"

#include <algorithm>

#include "worldc/validator/syntax/js/literals.h"

namespace worldc::script {
namespace {

bool fitsWell(ValueType argument, ValueType parameter) {
  if (argument.category <= Category::Null || parameter.category == Category::Unknown) {
    return true;
  }
  if (parameter.isOfApi()) {
    return argument.category == Category::Object || argument.category == Category::Subtype ||
           (argument.isOfApi() && isOrExtends(argument.type, parameter.type));
  }
  return argument.category == parameter.category;
}

Members bestOverloads(std::span<const Expression> arguments, Members overloads,
                      const Evaluator& evaluator) {
  std::vector<ValueType> types;
  for (const Expression& argument : arguments) {
    types.push_back(evaluator.typeOf(argument));
  }
  const auto misfitsOf = [&](const ApiMember* overload) {
    std::size_t misfits = 0;
    for (std::size_t i = 0; i < std::min(types.size(), overload->parameters.size()); ++i) {
      misfits += fitsWell(types[i], overload->parameters[i].type) ? 0 : 1;
    }
    return misfits;
  };
  const std::size_t fewest = misfitsOf(std::ranges::min(overloads, {}, misfitsOf));
  std::erase_if(overloads, [&](const ApiMember* one) { return misfitsOf(one) > fewest; });
  return overloads;
}

Role roleAt(const ApiMember& overload, std::size_t index) {
  return index < overload.parameters.size() ? overload.parameters[index].role : Role::None;
}

/// The first name of `a.b().c`, if it has one nearby.
const js::Node* rootNameOf(const js::Node& chain) {
  constexpr int kMostLinks = 8;
  const js::Node* link = &chain;
  for (int i = 0; i < kMostLinks &&
                  link->is(js::Kind::Member, js::Kind::Subscript, js::Kind::Call, js::Kind::New);
       ++i) {
    link = link->firstChild();
  }
  return link->is(js::Kind::Identifier) ? link : nullptr;
}

/// Whether the chain starts at a name that is undefined, built in or from the project's settings.
bool startsOutsideWorld(Expression chain, const Globals& globals) {
  const js::Node* root = rootNameOf(*chain.node);
  if (!root) {
    return false;
  }
  const Program& program = *chain.unit->program;
  const js::Binding& binding = program.scopes.bindingOf(program.tree, *root);
  return binding.kind == js::BindingKind::Undeclared && !globals.find(binding.name) &&
         !findGlobalType(binding.name);
}

}  // namespace

std::optional<MemberLookup> lookUpMember(Expression member, const Evaluator& evaluator) {
  const std::string_view name = js::propertyNameOf(member.unit->tree(), *member.node);
  if (name.empty() || isComputed(name)) {
    return std::nullopt;
  }
  const ValueType receiver = evaluator.typeOf(member.at(*member.node->firstChild()));
  if (receiver.isOfApi()) {
    return MemberLookup{receiver, name, findMembers(receiver, name)};
  }
  // No method that is built into JavaScript starts with a capital.
  const bool mayBeOfApi =
      receiver.category == Category::Unknown && name.front() >= 'A' && name.front() <= 'Z';
  if (member.node->field != js::Field::Callee || !member.node->parent().is(js::Kind::Call) ||
      (!mayBeOfApi && receiver.category != Category::Object) ||
      evaluator.globals().mayDefineProperty(name) ||
      startsOutsideWorld(member, evaluator.globals())) {
    return std::nullopt;
  }
  const auto methods =
      mayBeOfApi ? findMethodsOfAnyType(name) : std::span<const ApiMember* const>();
  return MemberLookup{receiver, name, {methods.begin(), methods.end()}};
}

std::optional<std::vector<Expression>> argumentsOf(Expression call) {
  std::vector<Expression> arguments;
  const js::Node* list = call.node->firstChild()->nextSibling();
  if (!list) {
    return arguments;
  }
  for (const js::Node& argument : list->children()) {
    if (argument.is(js::Kind::Spread, js::Kind::Substitution) ||
        (argument.is(js::Kind::Identifier) && isComputed(call.unit->textOf(argument)))) {
      return std::nullopt;
    }
    arguments.push_back(call.at(argument));
  }
  return list->is(js::Kind::Arguments) ? std::optional(std::move(arguments)) : std::nullopt;
}

void addArgumentsWithRoles(std::span<const Expression> arguments, const Members& overloads,
                           const Evaluator& evaluator, std::vector<Argument>& found) {
  const auto hasRole = [](const ApiParameter& parameter) { return parameter.role != Role::None; };
  Members fitting;
  bool anyHasRole = false;
  for (const ApiMember* overload : overloads) {
    if (overload->isCallable() && overload->takes(arguments.size())) {
      fitting.push_back(overload);
      anyHasRole = anyHasRole || std::ranges::any_of(overload->parameters, hasRole);
    }
  }
  if (!anyHasRole) {
    return;
  }
  if (fitting.size() > 1) {
    fitting = bestOverloads(arguments, std::move(fitting), evaluator);
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Role role = roleAt(*fitting.front(), i);
    const auto agrees = [&](const ApiMember* overload) { return roleAt(*overload, i) == role; };
    if (role != Role::None && std::ranges::all_of(fitting, agrees)) {
      found.push_back({arguments[i], role});
    }
  }
}

std::vector<Expression> alternativesOf(const Argument& argument, const Evaluator& evaluator,
                                       SeenValues& seen) {
  std::vector<Expression> alternatives;
  std::vector<Expression> pending{argument.value};
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const Expression value = evaluator.follow(pending[i]);
    const js::Node& node = *value.node;
    if (!seen.emplace(value.unit, &node, argument.role).second) {
      continue;
    }
    if (node.is(js::Kind::Conditional) || (node.isLogical() && node.op != js::Operator::And) ||
        (node.is(js::Kind::Array) && argument.role == Role::Resource)) {
      for (const js::Node& part : node.children()) {
        if (part.field != js::Field::Condition) {
          pending.push_back(value.at(part));
        }
      }
    } else {
      alternatives.push_back(value);
    }
  }
  return alternatives;
}

std::vector<Argument> findCodeArguments(const Unit& unit, const Evaluator& evaluator) {
  std::vector<Argument> found;
  for (const js::Node& callee : unit.tree().nodes) {
    if (callee.field != js::Field::Callee || !callee.is(js::Kind::Member) ||
        !mayTakeCode(js::propertyNameOf(unit.tree(), callee))) {
      continue;
    }
    const std::optional<MemberLookup> lookup = lookUpMember({&unit, &callee}, evaluator);
    if (const auto arguments = argumentsOf({&unit, &callee.parent()}); lookup && arguments) {
      addArgumentsWithRoles(*arguments, lookup->members, evaluator, found);
    }
  }
  std::erase_if(found, [](const Argument& argument) { return !isCode(argument.role); });
  return found;
}

}  // namespace worldc::script
