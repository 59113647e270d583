#include "worldc/validator/syntax/js/early_errors.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "worldc/validator/syntax/js/literals.h"
#include "worldc/validator/syntax/js/regex.h"
#include "worldc/validator/syntax/js/unexpected_token.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::js {
namespace {

bool isLoop(const Node& node) { return node.is(Kind::For, Kind::ForEach, Kind::While); }

/// Whether `await`, `break` and the like stop at it.
bool startsContext(const Node& node) {
  return node.isFunction() || node.is(Kind::Program, Kind::ClassField, Kind::StaticBlock);
}

bool isInOptionalChain(const Node& last) {
  for (const Node* link = &last; link->is(Kind::Member, Kind::Subscript, Kind::Call); ++link) {
    if (link != &last && link->isParenthesized) {
      return false;
    }
    if (link->isOptional) {
      return true;
    }
  }
  return false;
}

class EarlyErrorFinder {
 public:
  explicit EarlyErrorFinder(const Tree& tree) : tree_(tree) {}

  std::optional<SyntaxError> find() && {
    walk(
        tree_, [&](const Node& node) { enter(node); }, [&](const Node& node) { leave(node); });
    findInvisibleSpace();
    return std::move(first_);
  }

 private:
  struct Context {
    const Node* owner;
    const Node* ownerOfThis;  ///< The same, but for an arrow function.
    std::size_t loops = 0;
    std::size_t switches = 0;
    std::unordered_set<std::string_view> labels;
  };

  void refuse(SyntaxError error) {
    if (!first_ || error.span.offset < first_->span.offset) {
      first_ = std::move(error);
    }
  }

  /// Marks the node's first word, if it is more than a token.
  void refuse(const Node& node, std::string message, std::string help = {}) {
    const std::string_view text = tree_.textOf(node);
    const auto word =
        static_cast<std::size_t>(std::ranges::find_if_not(text, isNameCharacter) - text.begin());
    const bool isToken = node.descendantCount == 0 && !node.isStatement() && !node.is(Kind::Jsx);
    refuse({{node.offset, isToken ? text.size() : std::max<std::size_t>(word, 1)},
            std::move(message),
            std::move(help)});
  }

  void refuseIf(bool isWrong, const Node& node, std::string_view message,
                std::string_view help = {}) {
    if (isWrong && !first_) {
      refuse(node, std::string(message), std::string(help));
    }
  }

  Context& context() { return contexts_.back(); }

  void enter(const Node& node) {
    if (startsContext(node)) {
      contexts_.push_back({&node, node.is(Kind::Arrow) ? context().ownerOfThis : &node});
    }
    context().loops += isLoop(node) ? 1 : 0;
    context().switches += node.is(Kind::Switch) ? 1 : 0;
    if (first_) {
      return;
    }
    if (node.isStatement()) {
      checkPlacement(node);
      checkStatement(node);
    } else {
      checkWord(node);
      checkExpression(node);
      checkPart(node);
    }
  }

  void leave(const Node& node) {
    context().loops -= isLoop(node) ? 1 : 0;
    context().switches -= node.is(Kind::Switch) ? 1 : 0;
    if (node.is(Kind::Labelled)) {
      context().labels.erase(tree_.textOf(*node.firstChild()));
    } else if (node.is(Kind::ClassBody)) {
      countPrivateNames(node, -1);
    } else if (startsContext(node)) {
      contexts_.pop_back();
    }
  }

  void checkPlacement(const Node& node) {
    const Node& parent = node.parent();
    const bool isLoopBody = node.field == Field::Body && (isLoop(parent) || parent.is(Kind::With));
    if (!isLoopBody && !parent.is(Kind::If, Kind::Else, Kind::Labelled)) {
      return;
    }
    const bool isSloppyFunction =
        !isLoopBody && !node.isStrict && !node.isAsync && node.op != Operator::Star;
    refuseIf(node.is(Kind::ClassDeclaration) ||
                 (node.is(Kind::Variables) && node.op != Operator::Var) ||
                 (node.is(Kind::FunctionDeclaration) && !isSloppyFunction),
             node, "a declaration cannot be the whole body of a statement", "put braces round it");
  }

  void checkStatement(const Node& node) {
    switch (node.kind) {
      case Kind::Import:
      case Kind::Export:
        return refuse(
            moduleSyntaxError({node.offset, 6}, node.is(Kind::Import) ? "import" : "export"));
      case Kind::ExpressionStatement: return checkStartOfStatement(node);
      case Kind::Break:
      case Kind::Continue: return checkJump(node);
      case Kind::Labelled:
        return refuseIf(!context().labels.insert(tree_.textOf(*node.firstChild())).second, node,
                        "this label is already in use");
      case Kind::Try:
        return refuseIf(!node.firstChild()->nextSibling(), node,
                        "'try' needs 'catch' or 'finally'");
      case Kind::With: return refuseIf(node.isStrict, node, "strict code cannot use 'with'");
      case Kind::Throw:
        return refuseIf(breaksLineBefore("(", node.offset, node.firstChild()->offset), node,
                        "what is thrown must start on the line of 'throw'");
      case Kind::ForEach:
        if (node.op == Operator::Other) {
          checkTarget(*node.firstChild());
        }
        return checkAwait(node);
      default: return;
    }
  }

  bool breaksLineBefore(std::string_view token, std::size_t start, std::size_t end) const {
    const std::string_view between = tree_.text.substr(start, end - start);
    return between.find('\n') < between.find(token);
  }

  void checkStartOfStatement(const Node& statement) {
    for (const Node* first = statement.firstChild(); first && first->offset == statement.offset;
         first = first->firstChild()) {
      refuseIf(first->is(Kind::FunctionExpression, Kind::ClassExpression), *first,
               "a function or class that starts a statement needs a name",
               "name it, or put it in parentheses");
      // The grammar also takes a block such as `{ a: 1 }` for an object.
      const bool mayBeBlock =
          first->is(Kind::Object) && first == statement.firstChild() && readsAsBlock(*first);
      refuseIf(first->is(Kind::Object, Kind::ObjectPattern) && !mayBeBlock, *first,
               "a '{' that starts a statement opens a block, not an object",
               "put the statement in parentheses");
    }
  }

  static bool readsAsBlock(const Node& object) {
    for (const Node& property : object.children()) {
      const bool isLabelled = property.is(Kind::Pair) && &property == object.firstChild() &&
                              property.firstChild()->is(Kind::PropertyName);
      if (!isLabelled && !property.is(Kind::Identifier)) {
        return false;
      }
    }
    return !object.endsInComma;
  }

  void checkJump(const Node& node) {
    if (const Node* label = node.firstChild();
        label && !context().labels.contains(tree_.textOf(*label))) {
      refuse(*label,
             fmt::format("no enclosing statement has the label {}", quote(tree_.textOf(*label))));
    } else if (node.is(Kind::Continue)) {
      refuseIf(context().loops == 0, node, "'continue' is not in a loop",
               "to leave a callback, such as that of forEach, use 'return'");
    } else {
      refuseIf(!label && context().loops + context().switches == 0, node,
               "'break' is not in a loop or a switch", "to leave a function, use 'return'");
    }
  }

  void checkAwait(const Node& node) {
    refuseIf(node.isAsync && !context().owner->isAsync, node, "'await' is not in an async function",
             context().owner == &tree_.root()
                 ? "WebVerse runs no modules, so move this into an async function"
                 : "write 'async' before the function");
  }

  void checkWord(const Node& node) {
    if (!node.is(Kind::Identifier, Kind::Label, Kind::PropertyName, Kind::PrivateName)) {
      return;
    }
    const std::string_view name = tree_.textOf(node);
    if (std::optional<SyntaxError> stray = findStrayCharacter(tree_.text, node.span())) {
      refuse(std::move(*stray));
    } else if (node.is(Kind::PrivateName) && privateNames_[name] == 0) {
      refuse(node, fmt::format("no enclosing class declares {}", quote(name)));
    } else if (node.is(Kind::Identifier, Kind::Label)) {
      const Node& function = *context().owner;
      const bool isOwnName = &node.parent() == &function && node.field == Field::Name;
      const bool isKeywordHere = !isOwnName && ((name == "await" && function.isAsync) ||
                                                (name == "yield" && function.op == Operator::Star));
      if (isReservedWord(name) || isKeywordHere) {
        refuse(node, fmt::format("unexpected '{}'", name), "a reserved word cannot be a name");
      } else if (node.isStrict && isReservedInStrictCode(name)) {
        refuse(node, fmt::format("'{}' is a reserved word in strict code, such as a class", name));
      }
    }
  }

  void checkTarget(const Node& target) {
    const bool isPattern = target.is(Kind::ObjectPattern, Kind::ArrayPattern);
    refuseIf(!isPattern && (!target.is(Kind::Identifier, Kind::Member, Kind::Subscript) ||
                            isInOptionalChain(target)),
             target, "this cannot be assigned to");
    refuseIf(
        target.isStrict && (tree_.textOf(target) == "eval" || tree_.textOf(target) == "arguments"),
        target, "strict code cannot assign to this");
  }

  void checkOperands(const Node& node) {
    for (const Node& operand : node.children()) {
      if (operand.isParenthesized) {
        continue;
      }
      refuseIf(operand.is(Kind::Assignment, Kind::CompoundAssignment), node,
               "this cannot be assigned to", "to compare, write '==='");
      refuseIf(operand.is(Kind::Arrow, Kind::Yield), operand,
               "after an operator, this needs parentheses");
      refuseIf(node.isLogical() && operand.isLogical() &&
                   (node.op == Operator::Coalesce) != (operand.op == Operator::Coalesce),
               node, "'?\?' cannot be mixed with '||' or '&&' without parentheses");
      refuseIf(node.op == Operator::Power && operand.field == Field::Left &&
                   operand.is(Kind::Unary, Kind::Await),
               node, "a unary operator before '**' needs parentheses");
      refuseIf(node.op == Operator::Delete && node.isStrict && operand.is(Kind::Identifier), node,
               "strict code cannot delete a variable");
    }
  }

  void checkExpression(const Node& node) {
    switch (node.kind) {
      case Kind::Assignment:
      case Kind::CompoundAssignment:
      case Kind::Update: return checkTarget(*node.firstChild());
      case Kind::Await: checkAwait(node); [[fallthrough]];
      case Kind::Unary:
      case Kind::Binary: return checkOperands(node);
      case Kind::Yield:
        return refuseIf(context().owner->op != Operator::Star, node,
                        "'yield' is not in a generator function");
      case Kind::Arrow:
        return refuseIf(
            breaksLineBefore("=>", node.firstChild()->end, node.child(Field::Body)->offset), node,
            "'=>' must be on the line of the parameters");
      case Kind::Super: return checkSuper(node);
      case Kind::MetaProperty:
        if (tree_.textOf(node).starts_with("import")) {
          return refuse(moduleSyntaxError(node.span(), "import.meta"));
        }
        return refuseIf(context().ownerOfThis == &tree_.root(), node,
                        "'new.target' is not in a function");
      case Kind::Number:
        return refuseIf(node.isStrict && tree_.text[node.offset] == '0' && node.span().length > 1 &&
                            isDigit(tree_.text[node.offset + 1]),
                        node, "in strict code, such as a class, a number cannot start with 0");
      case Kind::Regex:
        if (const auto fault = findRegexFault(tree_.textOf(node))) {
          refuse(node, "invalid regular expression: " + *fault);
        }
        return;
      case Kind::Decorator: return refuse(node, "WebVerse does not support decorators");
      case Kind::Jsx: return refuse(node, "unexpected '<'", "a script cannot contain HTML or JSX");
      default: return;
    }
  }

  bool isConstructor(const Node& member) const {
    return member.is(Kind::Method) && member.parent().is(Kind::ClassBody) && !member.isStatic &&
           !member.firstChild()->is(Kind::ComputedName) &&
           propertyNameOf(tree_, member) == "constructor";
  }

  void checkSuper(const Node& node) {
    const Node& owner = *context().ownerOfThis;
    if (node.field == Field::Callee) {
      const auto extends = [](const Node& head) {
        return head.is(Kind::Extends) || head.nextSibling()->is(Kind::Extends);
      };
      const Node& head = *owner.parent().parent().firstChild();
      refuseIf(!isConstructor(owner) || head.is(Kind::ClassBody) || !extends(head), node,
               "'super()' is not in the constructor of a class that extends another");
    } else {
      refuseIf(node.field != Field::Object ||
                   !owner.is(Kind::Method, Kind::ClassField, Kind::StaticBlock),
               node, "'super' is allowed only before a property, in a method");
    }
  }

  void checkPart(const Node& node) {
    switch (node.kind) {
      case Kind::Declarator:
        return refuseIf(!node.child(Field::Value) && (node.parent().op == Operator::Const ||
                                                      !node.firstChild()->is(Kind::Identifier)),
                        node, "this declaration needs a value");
      case Kind::Elision:
        return refuseIf(!node.parent().is(Kind::Array, Kind::ArrayPattern), node, "unexpected ','");
      case Kind::Rest:
        return refuseIf(node.nextSibling() || node.parent().endsInComma ||
                            node.parent().is(Kind::DefaultValue, Kind::PairPattern),
                        node, "nothing can follow a '...' that collects the rest");
      case Kind::SwitchBody: return checkCases(node);
      case Kind::ClassBody: return checkClassBody(node);
      case Kind::Method: return checkAccessor(node);
      default: return;
    }
  }

  void checkCases(const Node& body) {
    std::size_t defaults = 0;
    for (const Node& clause : body.children()) {
      refuseIf(clause.is(Kind::DefaultCase) && ++defaults > 1, clause,
               "this switch already has a 'default'");
    }
  }

  void countPrivateNames(const Node& body, int change) {
    for (const Node& member : body.children()) {
      if (const Node* name = member.firstChild(); name && name->is(Kind::PrivateName)) {
        privateNames_[tree_.textOf(*name)] += change;
      }
    }
  }

  void checkClassBody(const Node& body) {
    countPrivateNames(body, 1);
    std::size_t constructors = 0;
    std::unordered_set<std::string_view> declared;
    for (const Node& member : body.children()) {
      const Node& name = *member.firstChild();
      refuseIf(isConstructor(member) && ++constructors > 1, name,
               "this class already has a constructor");
      refuseIf(isConstructor(member) && (member.isAsync || member.op != Operator::Other), name,
               "a constructor cannot be async, a generator or an accessor");
      refuseIf(name.is(Kind::PrivateName) && member.op == Operator::Other &&
                   !declared.insert(tree_.textOf(name)).second,
               name, "this class already declares this name");
    }
  }

  void checkAccessor(const Node& method) {
    const Node& parameters = *method.child(Field::Parameters);
    const Node* first = parameters.firstChild();
    refuseIf(method.op == Operator::Get && first, parameters, "a getter takes no parameters");
    refuseIf(method.op == Operator::Set && (!first || first->nextSibling()), parameters,
             "a setter takes one parameter");
    refuseIf(method.isStatic && method.parent().is(Kind::Object), method,
             "only a class can have static methods");
  }

  /// The grammar takes these two for white space.
  void findInvisibleSpace() {
    for (const std::string_view space : {"\u200b", "\u2060"}) {
      for (std::size_t at = tree_.text.find(space); at != std::string_view::npos;
           at = tree_.text.find(space, at + 1)) {
        if (!isQuotedOrComment(at)) {
          refuse(*findStrayCharacter(tree_.text, {at, space.size()}));
          break;
        }
      }
    }
  }

  bool isQuotedOrComment(std::size_t offset) const {
    const auto comment = std::ranges::upper_bound(tree_.comments, offset, {}, &Span::offset);
    if (comment != tree_.comments.begin() && offset < std::prev(comment)->end()) {
      return true;
    }
    const auto later = std::ranges::upper_bound(tree_.nodes, offset, {}, &Node::offset);
    const Node* node = later == tree_.nodes.begin() ? &tree_.root() : &*std::prev(later);
    while (node->end <= offset && node != &tree_.root()) {
      node = &node->parent();
    }
    return node->is(Kind::String, Kind::Template, Kind::Regex);
  }

  const Tree& tree_;
  std::vector<Context> contexts_;
  /// How many of the enclosing classes declare each.
  std::unordered_map<std::string_view, int> privateNames_;
  std::optional<SyntaxError> first_;
};

}  // namespace

std::optional<SyntaxError> findEarlyError(const Tree& tree) {
  return EarlyErrorFinder(tree).find();
}

}  // namespace worldc::js
