#include "worldc/validator/xml3d/expressions.h"

#include <algorithm>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::xml3d {
namespace {

/// `a, b` or `{x: a, y: b}`; either may be empty.
std::optional<std::vector<Binding>> scanBindings(Scanner& scanner) {
  const bool braced = scanner.take('{');
  std::vector<Binding> bindings;
  do {
    Binding binding{{}, scanner.word()};
    if (binding.name.text.empty()) {
      break;
    }
    if (braced) {
      const bool keyed = scanner.take(':');
      binding = {binding.name.text, scanner.word()};
      if (!keyed || binding.name.text.empty()) {
        return std::nullopt;
      }
    }
    bindings.push_back(binding);
  } while (scanner.take(','));
  return !braced || scanner.take('}') ? std::optional(bindings) : std::nullopt;
}

std::optional<std::vector<Binding>> scanBindingsToClose(Scanner& scanner) {
  auto bindings = scanBindings(scanner);
  return bindings && scanner.take(')') ? std::move(bindings) : std::nullopt;
}

/// No outputs, and nothing consumed, unless a `=` follows them.
std::vector<Binding> scanOutputs(Scanner& scanner) {
  Scanner ahead = scanner;
  auto outputs = ahead.take('(') ? scanBindingsToClose(ahead) : scanBindings(ahead);
  if (!outputs || !ahead.take('=')) {
    return {};
  }
  scanner = ahead;
  return std::move(*outputs);
}

std::optional<Statement> scanStatement(Scanner& scanner) {
  Statement statement{scanOutputs(scanner), scanner.word()};
  if (statement.callee.text == "dataflow" && scanner.take('[')) {
    const std::optional<Token> url = scanner.quotedText();
    if (!url || !scanner.take(']')) {
      return std::nullopt;
    }
    statement.callee = *url;
    statement.callsDataflow = true;
  }
  if (!scanner.take('(')) {
    return statement.callsDataflow ? std::optional(statement) : std::nullopt;
  }
  auto arguments = scanBindingsToClose(scanner);
  if (!arguments || statement.callee.text.empty()) {
    return std::nullopt;
  }
  statement.arguments = std::move(*arguments);
  return statement;
}

}  // namespace

std::optional<std::vector<Statement>> parseCompute(const Token& text, Faults& faults) {
  std::vector<Statement> statements;
  for (const Token& part : splitToken(text, ';')) {
    Scanner scanner(part);
    std::optional<Statement> statement = scanStatement(scanner);
    if (!statement || !scanner.atEnd()) {
      faults.push_back(
          part.finding(Code::BadExpression,
                       fmt::format("{} is not a valid compute expression", quote(part.text)),
                       "expected out = xflow.operator(a, b), or dataflow['#id']"));
      return std::nullopt;
    }
    statements.push_back(std::move(*statement));
  }
  return statements;
}

std::optional<Filter> parseFilter(const Token& text, Faults& faults) {
  constexpr auto kKeywords = words("keep", "remove", "rename");
  Scanner scanner(text);
  const Token keyword = scanner.word();
  const auto* kind = std::ranges::find(kKeywords, keyword.text);
  auto names =
      kind != kKeywords.end() && scanner.take('(') ? scanBindingsToClose(scanner) : std::nullopt;
  const bool renamesNothing =
      keyword.text == "rename" && names && !names->empty() && names->front().key.empty();
  if (!names || renamesNothing || !scanner.atEnd()) {
    faults.push_back(text.finding(
        Code::BadExpression, fmt::format("{} is not a valid filter", quote(text.text)),
        "expected one of keep(a, b), keep({new: old}), remove(a) and rename({new: old})"));
    return std::nullopt;
  }
  return Filter{static_cast<FilterKind>(kind - kKeywords.begin()), keyword, std::move(*names)};
}

std::vector<Token> parseIncludes(const Token& text, Faults& faults) {
  std::vector<Token> paths;
  for (const Token& part : splitToken(text, ',')) {
    const std::vector<Token> spaced = wordsIn(part);
    if (spaced.size() > 1) {
      faults.push_back(
          part.finding(Code::IncludesSpace,
                       fmt::format("{} is separated by spaces, so xml3d.js reads it as one name",
                                   quote(part.text)),
                       "separate the names with commas"));
    }
    paths.insert(paths.end(), spaced.begin(), spaced.end());
  }
  return paths;
}

bool termSelects(std::string_view term, std::string_view name,
                 std::span<const std::string_view> classes) {
  if (!term.starts_with('.')) {
    return term == "*" || term == name;
  }
  return !classes.empty() && std::ranges::all_of(split(term, '.'), [&](std::string_view wanted) {
    return trim(wanted).empty() || std::ranges::count(classes, trim(wanted)) != 0;
  });
}

bool Selector::selects(std::string_view name, std::span<const std::string_view> classes) const {
  return std::ranges::any_of(
      terms, [&](const Token& term) { return termSelects(term.text, name, classes); });
}

}  // namespace worldc::xml3d
