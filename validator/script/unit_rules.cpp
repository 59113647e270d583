#include <algorithm>

#include <fmt/core.h>

#include "worldc/validator/script/rules.h"

namespace worldc::script {
namespace {

std::string_view keywordOf(js::BindingKind kind) {
  return kind == js::BindingKind::Let ? "let" : kind == js::BindingKind::Const ? "const" : "class";
}

void reportSyntaxError(const Unit& unit, Report& report) {
  const js::SyntaxError& error = *unit.program->error;
  const Place place = unit.code.placeOf(error.span);
  const bool isRedeclaration = error.cause == js::SyntaxError::Cause::Redeclaration;
  Finding finding{isRedeclaration ? Code::RedeclaredName : Code::ScriptSyntax, place, error.message,
                  error.help};
  if (!unit.placeholder.empty() && !isRedeclaration) {
    finding.help = fmt::format(
        "WebVerse first replaces every '?', even in a string or an operator, with text such as {}",
        unit.placeholder);
  } else if (unit.origin != Origin::Script && unit.tree().textOf(error.span) == "?") {
    finding = {
        Code::UnreplacedPlaceholder, place,
        "this '?' is not replaced, so the code has a syntax error",
        "remove it: only the inputs for keys, move, look, sticks and touchpads give a value"};
  }
  if (error.hint) {
    finding.related.push_back({unit.code.placeOf(error.hint->span), error.hint->message});
  }
  report.add(unit, std::move(finding));
}

/// A function in a block becomes a global only if nothing is in its way.
bool mayClash(const js::Binding& binding) {
  return binding.isGlobal() && binding.declaration &&
         (binding.kind != js::BindingKind::Function ||
          binding.declaration->parent().parent().is(js::Kind::Program));
}

std::optional<Finding> findClash(const Unit& unit, const js::Binding& binding,
                                 const Globals& globals) {
  const Global& global = *globals.find(binding.name);
  const bool isLexical = js::isLexical(binding.kind);
  Finding finding{Code::RedeclaredName, unit.placeOf(*binding.declaration), "",
                  "all scripts share one global scope, so none of this code runs; rename one"};
  if (const Expression& first = global.declaration;
      first.unit && first.unit != &unit && (isLexical || js::isLexical(global.kind))) {
    finding.message = fmt::format("{} is already declared by another script", quote(binding.name));
    finding.related.push_back({first.place(), "it is first declared here"});
  } else if (isLexical && binding.name == "Events") {
    finding.message = "'Events' is already declared by the World API";
  } else if (isLexical && (unit.role == Role::RepeatedCode || unit.role == Role::EventCode)) {
    finding.message = fmt::format(
        "{} is declared again each time that this code runs, which "
        "fails from the second time on",
        quote(binding.name));
    finding.help = fmt::format(
        "its top level is the global scope: write 'var' for '{}', or put "
        "braces round the code",
        keywordOf(binding.kind));
  } else {
    return std::nullopt;
  }
  return finding;
}

bool isDottedName(const js::Node& expression) {
  return std::ranges::all_of(expression.subtree(), [](const js::Node& part) {
    return part.is(js::Kind::Identifier, js::Kind::Member, js::Kind::PropertyName);
  });
}

/// The player evaluates code, and does not call its result.
void checkForEffect(const Unit& unit, const Evaluator& evaluator, Report& report) {
  const js::Node* statement = unit.tree().root().firstChild();
  if (!statement || statement->nextSibling() || !statement->is(js::Kind::ExpressionStatement)) {
    return;
  }
  const Expression only{&unit, statement->firstChild()};
  if (unit.role == Role::Callee) {
    if (only.node->is(js::Kind::Call)) {
      report.add(unit,
                 {Code::CallbackForm, only.place(),
                  fmt::format("{} must not be a call", quote(only.text())),
                  "write only the function's name: WebVerse appends the arguments"},
                 Certainty::Likely);
    }
  } else if (only.node->isFunction()) {
    report.add(unit, {Code::CallbackForm, only.place(), "this function is made, but never called",
                      "write just its body, as WebVerse runs the text as a script"});
  } else if (isDottedName(*only.node) && !isComputed(only.text()) &&
             (only.node->is(js::Kind::Member) || !evaluator.globals().isUndefined(only.text()))) {
    Finding finding{Code::CallbackForm, only.place(),
                    fmt::format("{} is not called, so this code does nothing", quote(only.text())),
                    fmt::format("write {}", quote(std::string(only.text()) + "()"))};
    if (const Expression function = evaluator.follow(only);
        unit.origin == Origin::Handler && function.node->isFunction() &&
        !function.node->child(js::Field::Parameters)->firstChild()) {
      finding.fix = {{only.place().end(), "()"}};
    }
    report.add(unit, std::move(finding));
  }
}

}  // namespace

void checkUnit(const Unit& unit, const Evaluator& evaluator, Report& report) {
  const bool isPartlyComputed = unit.origin == Origin::String && isComputed(unit.code.text());
  if (unit.program->error) {
    if (!isPartlyComputed) {
      reportSyntaxError(unit, report);
    }
    return;
  }
  for (const js::Binding& binding : unit.program->scopes.bindings) {
    if (!mayClash(binding) || isComputed(binding.name)) {
      continue;
    }
    if (std::optional<Finding> clash = findClash(unit, binding, evaluator.globals())) {
      report.add(unit, std::move(*clash));
      // The cure is the same for all the declarations of a string, and for all of a bundle's.
      if (unit.origin != Origin::Script || unit.program->isBundle) {
        break;
      }
    }
  }
  if (unit.origin == Origin::Handler || unit.origin == Origin::String) {
    checkForEffect(unit, evaluator, report);
  }
}

void checkRepeatedScript(const Unit& first, const Place& repeat, Report& report) {
  const std::vector<js::Binding>& bindings = first.program->scopes.bindings;
  const auto lexical = std::ranges::find_if(bindings, [](const js::Binding& binding) {
    return binding.isGlobal() && js::isLexical(binding.kind);
  });
  if (lexical != bindings.end()) {
    report.add(first, {Code::RedeclaredName,
                       repeat,
                       fmt::format("this script is listed twice, and cannot declare {} again",
                                   quote(lexical->name)),
                       "remove the second <script>",
                       {{first.placeOf(*lexical->declaration), "it is declared here"}}});
  }
}

}  // namespace worldc::script
