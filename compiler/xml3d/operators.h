#pragma once

// The operators on numbers that xml3d.js has built in.

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "worldc/compiler/xml3d/data.h"

namespace worldc::xml3d {

enum class Use : std::uint8_t {
  Each,      ///< A tuple for each result; a single one serves for all.
  Optional,  ///< The same, but it may be absent.
  Paired,    ///< A tuple for each result, even if it has only one.
  Whole,     ///< All of it, for every result.
};

struct Parameter {
  std::string_view name;
  std::optional<FieldType> type;  ///< Absent if any numbers will do.
  Use use = Use::Each;
};

/// The arguments of one call, in the order of the parameters. Null stands for an absent one.
struct Call {
  std::span<const Channel* const> arguments;
  std::size_t count;  ///< The tuples of the shortest argument that is used for each result.
};

struct Result {
  FieldType type;
  Array values;
};

/// The arguments have the right types, but their values make no sense.
class BadArgument : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Operator {
  std::string_view name;
  std::vector<Parameter> parameters;
  /// Gives a result for each output. Throws `BadArgument`.
  std::vector<Result> (*run)(const Call&);
  std::vector<std::string_view> outputs{"result"};
  /// If its results dwarf its arguments: the numbers that it gives for each tuple of the first.
  std::size_t growth = 0;
  /// If it blends at the key that is its last argument: the keys of its frames.
  std::vector<float> (*keys)(const Call&) = nullptr;
};

/// The call that gave a field.
struct Derivation {
  const Operator* op;
  Call call;
  std::size_t output;
  std::size_t depth;  ///< The most calls that lie in a row behind it, this one included.
};

std::span<const Operator> allOperators();

}  // namespace worldc::xml3d
