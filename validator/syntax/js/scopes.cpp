#include "worldc/validator/syntax/js/scopes.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include <fmt/core.h>

namespace worldc::js {
namespace {

constexpr std::uint32_t kNoBinding = std::numeric_limits<std::uint32_t>::max();

/// Whether `var` stops at it.
bool holdsVars(const Node& node) {
  return node.isFunction() || node.is(Kind::Program, Kind::StaticBlock);
}

/// The body of a function or of `catch` shares the scope of the parameters.
bool opensScope(const Node& node) {
  if (node.is(Kind::Block)) {
    return !node.parent().isFunction() && !node.parent().is(Kind::StaticBlock, Kind::Catch);
  }
  return holdsVars(node) ||
         node.is(Kind::For, Kind::ForEach, Kind::SwitchBody, Kind::Catch, Kind::ClassExpression);
}

bool isPartOfPattern(const Node& node) {
  const Node& parent = node.parent();
  return parent.is(Kind::ObjectPattern, Kind::ArrayPattern, Kind::Rest, Kind::Parameters) ||
         (parent.is(Kind::PairPattern) && node.field == Field::Value) ||
         (parent.is(Kind::DefaultValue) && node.field == Field::Left);
}

const Node& wholePatternOf(const Node& node) {
  const Node* pattern = &node;
  while (isPartOfPattern(*pattern)) {
    pattern = &pattern->parent();
  }
  return *pattern;
}

BindingKind kindOfKeyword(Operator keyword) {
  switch (keyword) {
    case Operator::Var: return BindingKind::Var;
    case Operator::Let: return BindingKind::Let;
    case Operator::Const: return BindingKind::Const;
    default: return BindingKind::Undeclared;
  }
}

/// `Undeclared` if the node declares nothing.
BindingKind kindDeclaredBy(const Node& node) {
  const Node& pattern = wholePatternOf(node);
  const Node& owner = pattern.parent();
  if (pattern.field == Field::Parameters) {
    return BindingKind::Parameter;
  }
  if (pattern.field == Field::Left && owner.is(Kind::ForEach)) {
    return kindOfKeyword(owner.op);
  }
  if (pattern.field != Field::Name) {
    return BindingKind::Undeclared;
  }
  return owner.is(Kind::Declarator) ? kindOfKeyword(owner.parent().op)
         : owner.isClass()          ? BindingKind::Class
                                    : BindingKind::Function;
}

/// First gathers each scope's declarations, as they apply from its start. Then resolves each
/// identifier from a table of the bindings that are visible there.
class ScopeAnalyzer {
 public:
  ScopeAnalyzer(const Tree& tree, Scopes& result) : tree_(tree), result_(result) {}

  std::optional<SyntaxError> analyze() && {
    result_.bindingIndexes.assign(tree_.nodes.size(), kNoBinding);
    walk(
        tree_, [&](const Node& node) { gather(node); },
        [&](const Node& node) {
          if (opensScope(node)) {
            open_.pop_back();
          }
        });
    walk(
        tree_, [&](const Node& node) { resolve(node); },
        [&](const Node& node) {
          withDepth_ -= node.field == Field::Body && node.parent().is(Kind::With) ? 1 : 0;
          if (opensScope(node)) {
            leaveScope();
          }
        });
    return std::move(error_);
  }

 private:
  struct Declaration {
    const Node* name;
    BindingKind kind;
  };

  struct OpenScope {
    std::size_t index;
    std::size_t indexForVars;
  };

  /// What to restore when a scope ends.
  struct Shadowed {
    std::uint32_t* visible;
    std::uint32_t binding;
  };

  void gather(const Node& node) {
    if (opensScope(node)) {
      const std::size_t index = declarations_.size();
      declarations_.emplace_back();
      open_.push_back({index, holdsVars(node) ? index : open_.back().indexForVars});
    } else if (node.is(Kind::Identifier)) {
      if (const BindingKind kind = kindDeclaredBy(node); kind != BindingKind::Undeclared) {
        declare({&node, kind});
      }
    } else if (node.is(Kind::Member, Kind::Subscript) && isPartOfPattern(node) &&
               kindDeclaredBy(node) != BindingKind::Undeclared) {
      refuse({node.span(), "a parameter or variable must be a plain name"});
    }
  }

  void declare(const Declaration& declaration) {
    const Node& owner = declaration.name->parent();
    const bool namesFunction =
        declaration.kind == BindingKind::Function && owner.is(Kind::FunctionDeclaration);
    const OpenScope& scope = open_[open_.size() - (namesFunction ? 2 : 1)];
    declarations_[declaration.kind == BindingKind::Var ? scope.indexForVars : scope.index]
        .push_back(declaration);
    // Sloppy code also sees a block's function from outside the block.
    if (namesFunction && scope.index != scope.indexForVars && !owner.parent().isStrict) {
      declarations_[scope.indexForVars].push_back({declaration.name, BindingKind::Undeclared});
    }
  }

  void resolve(const Node& node) {
    withDepth_ += node.field == Field::Body && node.parent().is(Kind::With) ? 1 : 0;
    if (opensScope(node)) {
      enterScope(node);
    } else if (node.is(Kind::Identifier)) {
      std::uint32_t& index = result_.bindingIndexes[tree_.indexOf(node)];
      if (index == kNoBinding) {
        index = refer(node);
      } else if (result_.bindings[index].kind == BindingKind::Var) {
        checkHoisting(node);
      }
    }
  }

  void enterScope(const Node& scope) {
    scopeStarts_.push_back(shadowed_.size());
    std::vector<Declaration>& declarations = declarations_[nextScope_++];
    // These two sorts yield to any other declaration of their name.
    const auto weak = std::ranges::stable_partition(declarations, [](const Declaration& one) {
      return one.kind != BindingKind::Undeclared &&
             (one.kind != BindingKind::Function ||
              !one.name->parent().is(Kind::FunctionExpression));
    });
    for (const Declaration& declaration : std::span(declarations.begin(), weak.begin())) {
      bind(scope, declaration);
    }
    for (const Declaration& declaration : weak) {
      const std::uint32_t known = visibleBinding(*declaration.name);
      if (known == kNoBinding || result_.bindings[known].scope != &scope) {
        bind(scope, {declaration.name, BindingKind::Function});
      } else {
        result_.bindings[known].values.push_back(nullptr);
      }
    }
  }

  void leaveScope() {
    for (; shadowed_.size() > scopeStarts_.back(); shadowed_.pop_back()) {
      *shadowed_.back().visible = shadowed_.back().binding;
    }
    scopeStarts_.pop_back();
  }

  std::uint32_t& visibleBinding(const Node& name) {
    return visible_.try_emplace(tree_.textOf(name), kNoBinding).first->second;
  }

  std::uint32_t addBinding(Binding binding) {
    result_.bindings.push_back(std::move(binding));
    return static_cast<std::uint32_t>(result_.bindings.size() - 1);
  }

  void bind(const Node& scope, const Declaration& declaration) {
    const Node& name = *declaration.name;
    std::uint32_t& visible = visibleBinding(name);
    if (visible == kNoBinding || result_.bindings[visible].scope != &scope) {
      shadowed_.push_back({&visible, visible});
      visible = addBinding({tree_.textOf(name), declaration.kind, &name, &scope});
    } else if (clashes(result_.bindings[visible], declaration)) {
      refuseRedeclaration(*result_.bindings[visible].declaration, name);
    }
    result_.bindingIndexes[tree_.indexOf(name)] = visible;
    const Node& owner = name.parent();
    std::vector<const Node*>& values = result_.bindings[visible].values;
    if (!owner.is(Kind::Declarator)) {
      values.push_back(name.field == Field::Name ? &owner : nullptr);
    } else if (const Node* value = name.nextSibling()) {
      values.push_back(value);
    }
  }

  static bool clashes(const Binding& known, const Declaration& declaration) {
    const Node& scope = *known.scope;
    if (isLexical(known.kind) || isLexical(declaration.kind)) {
      return true;
    }
    if (declaration.kind == BindingKind::Parameter) {
      return scope.isStrict || !scope.is(Kind::FunctionDeclaration, Kind::FunctionExpression);
    }
    return !holdsVars(scope) && (scope.isStrict || known.kind == BindingKind::Parameter);
  }

  /// A `var` cannot be hoisted past a block that has a `let` of its name.
  void checkHoisting(const Node& name) {
    const Binding& nearest = result_.bindings[visibleBinding(name)];
    if (isLexical(nearest.kind) && !holdsVars(*nearest.scope) &&
        !nearest.scope->is(Kind::ClassExpression)) {
      refuseRedeclaration(*std::min(nearest.declaration, &name),
                          *std::max(nearest.declaration, &name));
    }
  }

  std::uint32_t refer(const Node& name) {
    std::uint32_t& visible = visibleBinding(name);
    if (visible == kNoBinding) {
      visible = addBinding({.name = tree_.textOf(name), .scope = &tree_.root()});
    }
    Binding& binding = result_.bindings[visible];
    const Node& parent = name.parent();
    const bool isTarget = isAssignmentTarget(name);
    if (isTarget && parent.is(Kind::Assignment)) {
      binding.values.push_back(name.nextSibling());
    } else if (isTarget || parent.is(Kind::Update) ||
               (parent.is(Kind::CompoundAssignment) && name.field == Field::Left)) {
      binding.values.push_back(nullptr);
    }
    if (binding.isGlobal() && (!name.isDeferred || binding.name != "arguments")) {
      const bool probes =
          withDepth_ > 0 || parent.op == Operator::Typeof || parent.op == Operator::Delete;
      binding.references.push_back({&name, isTarget ? Access::Write
                                           : probes ? Access::Probe
                                                    : Access::Read});
    }
    return visible;
  }

  void refuseRedeclaration(const Node& first, const Node& second) {
    refuse({second.span(),
            fmt::format("{} is already declared", quote(tree_.textOf(second))),
            "none of this script runs; rename one of the two",
            {{first.span(), "it is first declared here"}},
            SyntaxError::Cause::Redeclaration});
  }

  void refuse(SyntaxError error) {
    if (!error_ || error.span.offset < error_->span.offset) {
      error_ = std::move(error);
    }
  }

  const Tree& tree_;
  Scopes& result_;
  std::vector<std::vector<Declaration>> declarations_;  ///< For each scope, in the text's order.
  std::vector<OpenScope> open_;

  std::size_t nextScope_ = 0;
  std::unordered_map<std::string_view, std::uint32_t> visible_;
  std::vector<Shadowed> shadowed_;
  std::vector<std::size_t> scopeStarts_;  ///< In `shadowed_`.
  std::size_t withDepth_ = 0;
  std::optional<SyntaxError> error_;
};

}  // namespace

std::optional<SyntaxError> analyzeScopes(const Tree& tree, Scopes& scopes) {
  return ScopeAnalyzer(tree, scopes).analyze();
}

bool isAssignmentTarget(const Node& node) {
  return isPartOfPattern(node) ||
         (node.field == Field::Left && node.parent().is(Kind::Assignment, Kind::ForEach));
}

}  // namespace worldc::js
