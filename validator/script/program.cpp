#include "worldc/validator/script/program.h"

#include <algorithm>

#include "worldc/format/model/record.h"
#include "worldc/format/support/url.h"
#include "worldc/validator/syntax/js/literals.h"

namespace worldc::script {
namespace {

using js::Field;
using js::Kind;
using js::Node;
using js::Operator;

/// Whether most statements lie in lines longer than anyone types. Long data does not count.
bool isMinified(const js::Tree& tree) {
  constexpr std::size_t kLongestTypedLine = 400;
  constexpr std::size_t kFewestStatements = 30;
  std::size_t statements = 0;
  std::size_t inLongLines = 0;
  std::size_t lineStart = 0;
  std::size_t lineEnd = 0;
  for (const Node& node : tree.nodes) {
    if (!node.isStatement()) {
      continue;
    }
    if (node.offset >= lineEnd) {
      lineStart = tree.text.find_last_of("\r\n", node.offset) + 1;
      lineEnd = std::min(tree.text.find_first_of("\r\n", node.offset), tree.text.size());
    }
    ++statements;
    inLongLines += lineEnd - lineStart > kLongestTypedLine ? 1 : 0;
  }
  return inLongLines >= kFewestStatements && 2 * inLongLines > statements;
}

bool hasBundlerMarks(const Program& program) {
  constexpr auto kHelpers = words("__webpack_require__", "__webpack_modules__", "__commonJS",
                                  "__defProp", "__toESM", "parcelRequire");
  const js::Tree& tree = program.tree;
  return program.testedProperties.contains("amd") || program.strings.contains("__esModule") ||
         (!tree.comments.empty() &&
          tree.textOf(tree.comments.back()).starts_with("//# sourceMappingURL=")) ||
         std::ranges::any_of(program.scopes.bindings, [&](const js::Binding& binding) {
           return binding.name.size() > 4 && std::ranges::count(kHelpers, binding.name) != 0;
         });
}

/// Whether the expression is there to find out if something exists.
bool isTest(const js::Tree& tree, const Node& expression) {
  const Node& parent = expression.parent();
  if (parent.isEqualityTest()) {
    const Node& other =
        expression.field == Field::Left ? *expression.nextSibling() : *parent.firstChild();
    return other.is(Kind::Null) || tree.textOf(other) == "undefined";
  }
  return expression.field == Field::Condition || parent.op == Operator::Typeof ||
         parent.op == Operator::Not ||
         (parent.isLogical() && (expression.field == Field::Left || parent.op == Operator::And)) ||
         (parent.isOptional && &expression == parent.firstChild());
}

/// Fills in what a program tells about itself.
class ProgramIndexer {
 public:
  explicit ProgramIndexer(Program& program) : program_(program), tree_(program.tree) {}

  void index() {
    js::walk(
        tree_, [&](const Node& node) { enter(node); },
        [&](const Node& node) {
          if (&node == ownersOfThis_.back()) {
            ownersOfThis_.pop_back();
          }
        });
    program_.isBundle = isMinified(tree_) || hasBundlerMarks(program_);
  }

 private:
  void enter(const Node& node) {
    switch (node.kind) {
      case Kind::Method:
      case Kind::ClassField: readDefinition(node); [[fallthrough]];
      case Kind::Program:
      case Kind::FunctionDeclaration:
      case Kind::FunctionExpression:
      case Kind::StaticBlock: ownersOfThis_.push_back(&node); break;
      case Kind::Pair: readDefinition(node); break;
      case Kind::Member:
      case Kind::Subscript: readMember(node); break;
      case Kind::String:
      case Kind::Template: readString(node); break;
      case Kind::Identifier: readIdentifier(node); [[fallthrough]];
      case Kind::This: noteIfShared(node); break;
      default: break;
    }
  }

  void readDefinition(const Node& property) {
    const std::string_view name = js::propertyNameOf(tree_, property);
    program_.properties.insert(name);
    if (property.parent().is(Kind::Object)) {
      program_.keys.insert(name);
    } else if (property.is(Kind::Method) && property.op != Operator::Get) {
      program_.methods.insert(name);
    } else {
      program_.assignedProperties.insert(name);
    }
  }

  void readIdentifier(const Node& node) {
    const Node& parent = node.parent();
    if (node.isShorthand) {
      program_.properties.insert(tree_.textOf(node));
      program_.keys.insert(tree_.textOf(node));
    } else if (tree_.textOf(node) == "eval") {
      program_.evaluatesGlobally |= !node.isDeferred || node.field != Field::Callee;
    } else if (parent.op == Operator::Typeof && program_.scopes.bindingOf(tree_, node).isGlobal()) {
      program_.testedGlobals.insert(tree_.textOf(node));
    } else if (parent.is(Kind::New, Kind::Extends) ||
               (parent.is(Kind::Member) && js::propertyNameOf(tree_, parent) == "prototype")) {
      program_.constructors.insert(tree_.textOf(node));
    }
  }

  void readMember(const Node& member) {
    const std::string_view name = js::propertyNameOf(tree_, member);
    const Node& object = *member.firstChild();
    if (isTest(tree_, member)) {
      program_.testedProperties.insert(name);
      if (object.is(Kind::Identifier)) {
        program_.testedProperties.insert(tree_.textOf(member));
      }
      if (mayBeGlobalObject(object)) {
        program_.testedGlobals.insert(name);
      }
    }
    if (!js::isAssignmentTarget(member) &&
        (member.parent().op != Operator::LogicalAssignment || member.field != Field::Left)) {
      return;
    }
    program_.properties.insert(name);
    program_.assignedProperties.insert(name);
    if (!mayBeGlobalObject(object)) {
      return;
    }
    if (name.empty()) {
      program_.computesGlobalNames = true;
    } else {
      const bool isGlobalThis = object.is(Kind::Identifier) && namesGlobalObject(object);
      globalTargets_.insert(&member);
      program_.globalProperties.push_back(
          {name, &member, isGlobalThis ? "" : nameOfFunction(*ownersOfThis_.back())});
    }
  }

  void noteIfShared(const Node& node) {
    // In any other function, `this` is seldom the global object when it is passed on.
    const Node& owner = *ownersOfThis_.back();
    const bool isEvident = node.is(Kind::This)
                               ? owner.is(Kind::Program) || owner.field == Field::Callee
                               : namesGlobalObject(node);
    const Node& parent = node.parent();
    if (isEvident && node.field != Field::Object && !js::isAssignmentTarget(node) &&
        !parent.is(Kind::Unary) && !parent.isEqualityTest()) {
      program_.sharesGlobalObject = true;
      const std::string_view callee = calleeGiven(node);
      program_.computesGlobalNames |=
          callee.ends_with(".defineProperty") || callee == "Reflect.set";
    }
  }

  /// The other three do not exist, which is reported, but they show what the author meant.
  bool namesGlobalObject(const Node& identifier) const {
    const js::Binding& binding = program_.scopes.bindingOf(tree_, identifier);
    return binding.isGlobal() &&
           (binding.name == "globalThis" || binding.name == "window" || binding.name == "global" ||
            (binding.name == "self" && binding.kind == js::BindingKind::Undeclared));
  }

  /// Within a function, a variable that holds `this` is taken to belong to that function.
  bool mayBeGlobalObject(const Node& node) const {
    if (!node.is(Kind::Identifier)) {
      return node.is(Kind::This) && mayGetGlobalThis(*ownersOfThis_.back());
    }
    const js::Binding& binding = program_.scopes.bindingOf(tree_, node);
    const Node* value = binding.values.empty() ? nullptr : binding.values.front();
    return namesGlobalObject(node) ||
           (value &&
            (value->is(Kind::This) ? !value->isDeferred
                                   : value->is(Kind::Identifier) && namesGlobalObject(*value)));
  }

  /// A function that is stored in an object is taken to be called as its method.
  bool mayGetGlobalThis(const Node& owner) const {
    if (!owner.is(Kind::FunctionDeclaration, Kind::FunctionExpression)) {
      return owner.is(Kind::Program);
    }
    const Node& parent = owner.parent();
    const Node* target = parent.is(Kind::Assignment) ? parent.firstChild() : nullptr;
    const bool isStoredGlobally = globalTargets_.contains(target);
    const bool isMethod =
        parent.is(Kind::Pair) || (target && !target->is(Kind::Identifier) && !isStoredGlobally);
    const bool isGivenThis = parent.is(Kind::Member) && !parent.isDeferred;  // `.call(this)`
    return (!owner.isStrict && !isMethod) || isGivenThis;
  }

  std::string_view nameOfFunction(const Node& function) const {
    if (!function.isFunction()) {
      return {};
    }
    const bool isAssigned = function.parent().is(Kind::Declarator, Kind::Assignment);
    const Node* name = isAssigned ? function.parent().firstChild() : function.child(Field::Name);
    return name ? tree_.textOf(*name) : std::string_view();
  }

  /// The callee, as it is written, if the node is a whole argument.
  std::string_view calleeGiven(const Node& literal) const {
    const Node& arguments = literal.parent();
    return arguments.is(Kind::Arguments) ? tree_.textOf(*arguments.parent().firstChild())
                                         : std::string_view();
  }

  std::string_view decoded(js::Span span) {
    if (tree_.textOf(span).find('\\') == std::string_view::npos) {
      return tree_.textOf(span);
    }
    js::appendDecoded(tree_.text, span, program_.decodedStrings.emplace_back());
    return program_.decodedStrings.back().text();
  }

  void readString(const Node& literal) {
    const std::string_view callee = calleeGiven(literal);
    if (callee.ends_with("ByTag")) {
      return;
    }
    const bool isFragment = literal.descendantCount > 0 || literal.parent().op == Operator::Plus;
    for (const js::Span span : js::textSpansOf(literal)) {
      const std::string_view text = decoded(span);
      program_.sharesGlobalObject |= text == "return this";
      if (literal.parent().op == Operator::In) {
        program_.testedWithIn.insert(text);
      }
      if (isFragment) {
        program_.fragments.insert(text);
      }
      addString(text, !isFragment && !callee.starts_with("Logging."));
      if (text.find("\":") != std::string_view::npos) {
        addStringsOfJson(text);
      }
    }
  }

  /// An entity that is described in JSON can bring tags and files.
  void addStringsOfJson(std::string_view json) {
    for (const std::string_view part : split(json, '"')) {
      addString(part, true);
    }
  }

  void addString(std::string_view text, bool mayBeLoaded) {
    program_.strings.insert(text);
    if (mayBeLoaded && namesLoadableFile(text)) {
      program_.fileNames.push_back(text);
    }
  }

  Program& program_;
  const js::Tree& tree_;
  std::vector<const Node*> ownersOfThis_;
  std::unordered_set<const Node*> globalTargets_;
};

}  // namespace

bool namesLoadableFile(std::string_view url) {
  const std::string_view path = pathOfUrl(url);
  const std::size_t dot = path.rfind('.');
  return dot != std::string_view::npos && dot > 0 && !path.ends_with('.') &&
         std::ranges::any_of(words("glb", "gltf", "png", "jpg", "jpeg", "html", "htm"),
                             [&](std::string_view extension) {
                               return equalIgnoringCase(path.substr(dot + 1), extension);
                             });
}

Program::Program(std::string_view text, const js::ParseOptions& options)
    : js::ParsedScript(js::parse(text, options)) {
  if (!error) {
    ProgramIndexer(*this).index();
  }
}

}  // namespace worldc::script
