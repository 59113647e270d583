#include "worldc/compiler/editor/script_names.h"

#include <algorithm>
#include <set>

#include "worldc/validator/syntax/js/literals.h"
#include "worldc/validator/syntax/js/words.h"

namespace worldc::editor {
namespace {

using script::Role;

/// The first role that any overload gives that argument. The receiver's type need not be known,
/// as the API's methods of one name agree.
Role roleOfArgument(const script::Members& overloads, std::size_t index, std::size_t count) {
  for (const script::ApiMember* overload : overloads) {
    if (overload->takes(count) && index < overload->parameters.size() &&
        overload->parameters[index].role != Role::None) {
      return overload->parameters[index].role;
    }
  }
  return Role::None;
}

class CodeNames {
 public:
  CodeNames(const script::CodeText& code, FileNames& names, int depth)
      : code_(code), names_(names), depth_(depth), program_(code.text(), {Limits().depth}) {}

  bool isFaulty() const { return program_.error.has_value(); }

  void read() {
    if (isFaulty()) {
      return guessFromWords();
    }
    for (const js::Node& node : tree().nodes) {
      if (node.is(js::Kind::Identifier)) {
        readIdentifier(node);
      } else if (node.is(js::Kind::Member, js::Kind::Subscript)) {
        readMember(node);
      } else if (node.is(js::Kind::Arguments)) {
        readArguments(node);
      }
    }
  }

 private:
  const js::Tree& tree() const { return program_.tree; }

  void add(Symbol symbol, const Place& place, Use use = Use::Reference) {
    names_.occurrences.push_back({std::move(symbol), {place.offset, place.length}, use});
  }

  void addWord(SymbolKind kind, std::string_view word, Use use = Use::Reference) {
    const auto offset = static_cast<std::size_t>(word.data() - code_.text().data());
    add({kind, std::string(word)}, code_.placeOf({offset, word.size()}), use);
  }

  void guessFromWords() {
    constexpr auto kDeclarers = words("function", "class", "var", "let", "const");
    std::string_view last;
    for (const std::string_view word : js::wordsIn(code_.text())) {
      const std::string_view before = trim({code_.text().begin(), word.begin()});
      if (before.ends_with('"') || before.ends_with('\'')) {
        if (last.ends_with("ByTag")) {
          addWord(SymbolKind::Tag, word);
        }
      } else if (!before.ends_with('.') && js::isName(word) && !js::isReservedWord(word)) {
        addWord(SymbolKind::Global, word,
                std::ranges::count(kDeclarers, last) != 0 ? Use::Definition : Use::Reference);
      }
      last = word;
    }
  }

  void readIdentifier(const js::Node& node) {
    const js::Binding& binding = program_.scopes.bindingOf(tree(), node);
    const bool declares = binding.declaration == &node ||
                          (node.field == js::Field::Name &&
                           node.parent().is(js::Kind::FunctionDeclaration, js::Kind::Declarator));
    if (binding.isGlobal()) {
      addWord(SymbolKind::Global, tree().textOf(node),
              node.isShorthand ? Use::Shorthand
              : declares       ? Use::Definition
                               : Use::Reference);
    } else if (declares) {
      names_.localNames.emplace_back(binding.name);
    }
  }

  void readMember(const js::Node& member) {
    const std::string_view name = js::propertyNameOf(tree(), member);
    const js::Node& object = *member.firstChild();
    const bool isGlobalObject =
        tree().textOf(object) == "globalThis" || (object.is(js::Kind::This) && !object.isDeferred);
    if (isGlobalObject && !name.empty()) {
      addWord(SymbolKind::Global, name,
              js::isAssignmentTarget(member) ? Use::Definition : Use::Reference);
    } else if (name == "tag" && member.parent().isEqualityTest()) {
      for (const js::Node& side : member.parent().children()) {
        readValue(side, Role::Tag);
      }
    }
  }

  script::Members overloadsOf(const js::Node& call) const {
    const js::Node& callee = *call.firstChild();
    if (call.is(js::Kind::New)) {
      const std::optional<script::TypeId> type = script::findGlobalType(tree().textOf(callee));
      return type ? script::findConstructors(*type) : script::Members();
    }
    if (!callee.is(js::Kind::Member)) {
      return {};
    }
    const std::string_view name = js::propertyNameOf(tree(), callee);
    if (const auto type = script::findGlobalType(tree().textOf(*callee.firstChild()))) {
      return script::findMembers({script::Category::Type, *type}, name);
    }
    const auto methods = script::findMethodsOfAnyType(name);
    return {methods.begin(), methods.end()};
  }

  void readArguments(const js::Node& list) {
    const script::Members overloads = overloadsOf(list.parent());
    std::vector<const js::Node*> arguments;
    for (const js::Node& argument : list.children()) {
      arguments.push_back(&argument);
    }
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (const Role role = roleOfArgument(overloads, i, arguments.size()); role != Role::None) {
        readValue(*arguments[i], role);
      }
    }
  }

  /// Follows variables, and both sides of `?:` and `||`, to the strings that the value may be.
  void readValue(const js::Node& value, Role role) {
    std::vector<const js::Node*> pending{&value};
    while (!pending.empty()) {
      const js::Node* node = pending.back();
      pending.pop_back();
      if (!node || !seen_.insert(node).second) {
        continue;
      }
      const bool joinsCode = node->op == js::Operator::Plus && script::isCode(role);
      if (node->is(js::Kind::String, js::Kind::Template)) {
        readLiteral(*node, role);
      } else if (node->is(js::Kind::Identifier)) {
        const auto& values = program_.scopes.bindingOf(tree(), *node).values;
        pending.insert(pending.end(), values.begin(), values.end());
      } else if (node->is(js::Kind::Conditional) || node->isLogical() || joinsCode) {
        for (const js::Node& part : node->children()) {
          pending.push_back(part.field == js::Field::Condition ? nullptr : &part);
        }
      }
    }
  }

  void readLiteral(const js::Node& literal, Role role) {
    constexpr int kDeepestString = 4;
    const std::vector<Span> parts = js::textSpansOf(literal);
    for (const Span part : parts) {
      syntax::DecodedText decoded;
      js::appendDecoded(code_.text(), part, decoded);
      const script::CodeText text(code_, std::move(decoded));
      if (text.text().empty() || (parts.size() > 1 && !script::isCode(role))) {
        continue;
      }
      if (role == Role::Tag) {
        add({SymbolKind::Tag, std::string(text.text())}, text.place());
      } else if (role == Role::Id) {
        add(uuidSymbol(text.text()), text.place());
      } else if ((script::isCode(role) || role == Role::FunctionName) && depth_ < kDeepestString) {
        CodeNames(text, names_, depth_ + 1).read();
      }
    }
  }

  const script::CodeText& code_;
  FileNames& names_;
  int depth_;
  script::Program program_;
  std::set<const js::Node*> seen_;
};

}  // namespace

void addNamesInCode(const script::CodeText& code, CodeForm form, FileNames& names) {
  CodeNames reader(code, names, 0);
  if (reader.isFaulty() && form == CodeForm::Fragment) {
    // The player puts a value for each `?`.
    const script::CodeText filled = code.withPlaceholders("0");
    return CodeNames(filled, names, 0).read();
  }
  names.hasFaultyScript = names.hasFaultyScript || reader.isFaulty();
  reader.read();
}

Symbol uuidSymbol(std::string_view text) {
  const std::optional<Uuid> id = parseUuid(trim(text));
  return {SymbolKind::Uuid, id ? toString(*id) : std::string(text)};
}

}  // namespace worldc::editor
