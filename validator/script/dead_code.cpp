#include "worldc/validator/script/dead_code.h"

#include <algorithm>

namespace worldc::script {
namespace {

/// The result of comparing this `typeof` with a string, if that is known.
std::optional<bool> resultOfTypeTest(const js::Tree& tree, const js::Node& typeOf, bool exists) {
  const js::Node& test = typeOf.parent();
  if (!test.isEqualityTest()) {
    return std::nullopt;
  }
  const js::Node& other = &typeOf == test.firstChild() ? *typeOf.nextSibling() : *test.firstChild();
  const bool asksIfUndefined = tree.textOf(other).substr(1).starts_with("undefined");
  if (!other.is(js::Kind::String) || (exists && !asksIfUndefined)) {
    return std::nullopt;
  }
  return (asksIfUndefined && !exists) == (test.op == js::Operator::Equal);
}

bool leavesFunction(const js::Node& branch) {
  const js::Node* last = &branch;
  if (branch.is(js::Kind::Block)) {
    for (const js::Node& statement : branch.children()) {
      last = &statement;
    }
  }
  return last->is(js::Kind::Return, js::Kind::Throw);
}

}  // namespace

DeadCode::DeadCode(const Program& program, const Globals& globals) {
  if (program.testedGlobals.empty()) {
    return;
  }
  for (const js::Binding& binding : program.scopes.bindings) {
    if (binding.kind != js::BindingKind::Undeclared ||
        !program.testedGlobals.contains(binding.name) || globals.find(binding.name)) {
      continue;
    }
    for (const js::Reference& reference : binding.references) {
      const js::Node& typeOf = reference.node->parent();
      if (typeOf.op != js::Operator::Typeof) {
        continue;
      }
      if (const auto holds =
              resultOfTypeTest(program.tree, typeOf, globals.isPredefined(binding.name))) {
        follow(typeOf.parent(), *holds);
      }
    }
  }
  std::ranges::sort(spans_, {}, &js::Span::offset);
  // Each then reaches as far as any that starts before it.
  for (std::size_t i = 1; i < spans_.size(); ++i) {
    spans_[i].length = std::max(spans_[i].end(), spans_[i - 1].end()) - spans_[i].offset;
  }
}

void DeadCode::follow(const js::Node& test, bool holds) {
  constexpr int kMostOperators = 16;
  const js::Node* known = &test;
  for (int i = 0; i < kMostOperators && known->field != js::Field::Condition; ++i) {
    const js::Node& parent = known->parent();
    if (parent.op == js::Operator::Not) {
      holds = !holds;
    } else if (parent.op != (holds ? js::Operator::Or : js::Operator::And)) {
      return;
    } else if (known->field == js::Field::Left) {
      spans_.push_back(known->nextSibling()->span());
    }
    known = &parent;
  }
  const js::Node& choice = known->parent();
  if (known->field != js::Field::Condition || !choice.is(js::Kind::If, js::Kind::Conditional)) {
    return;
  }
  const js::Node& consequence = *known->nextSibling();
  if (!holds) {
    spans_.push_back(consequence.span());
  } else {
    const bool leaves = choice.is(js::Kind::If) && leavesFunction(consequence);
    spans_.push_back({consequence.end, (leaves ? choice.parent() : choice).end - consequence.end});
  }
}

bool DeadCode::contains(const js::Node& node) const {
  const auto later = std::ranges::upper_bound(spans_, node.offset, {}, &js::Span::offset);
  return later != spans_.begin() && node.offset < std::prev(later)->end();
}

}  // namespace worldc::script
