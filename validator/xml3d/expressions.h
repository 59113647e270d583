#pragma once

// The small languages of `compute`, `filter`, `includes`, `pick` and `match`.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "worldc/validator/xml3d/token.h"

namespace worldc::xml3d {

/// `key: name` within braces, or just `name`.
struct Binding {
  std::string_view key;
  Token name;
};

/// `outputs = xflow.add(arguments)`, or `outputs = dataflow['url'](arguments)`.
struct Statement {
  std::vector<Binding> outputs;  ///< In braces, `{field: output}`.
  Token callee;                  ///< The operator's name, or the dataflow's URL.
  bool callsDataflow = false;
  std::vector<Binding> arguments;  ///< In braces, `{parameter: field}`.
};

/// Statements parted by `;`. Nothing, and a fault, if any cannot be read.
std::optional<std::vector<Statement>> parseCompute(const Token& text, Faults& faults);

enum class FilterKind : std::uint8_t { Keep, Remove, Rename };

struct Filter {
  FilterKind kind;
  Token keyword;
  std::vector<Binding> names;  ///< In braces, `{new: old}`.
};

std::optional<Filter> parseFilter(const Token& text, Faults& faults);

/// The dotted paths of an `includes`. Spaces part them too, with a warning.
std::vector<Token> parseIncludes(const Token& text, Faults& faults);

/// A term is a name, `.class`, `.a.b` for both classes, or `*`.
bool termSelects(std::string_view term, std::string_view name,
                 std::span<const std::string_view> classes);

/// A comma list of terms.
struct Selector {
  std::vector<Token> terms;

  bool selects(std::string_view name, std::span<const std::string_view> classes) const;
};

}  // namespace worldc::xml3d
