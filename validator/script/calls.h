#pragma once

// Which part of the API a call reaches, and what the player does with its arguments.

#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "worldc/validator/script/evaluator.h"

namespace worldc::script {

/// A value that is given to the API and has a role there.
struct Argument {
  Expression value;
  Role role;
};

/// What `receiver.name` reaches.
struct MemberLookup {
  ValueType receiver;
  std::string_view name;
  Members members;
};

/// Where the receiver's type is not evident, a name that is called is taken for a method of the API
/// if it is written like one and no script could define it. Nothing if neither holds.
std::optional<MemberLookup> lookUpMember(Expression member, const Evaluator& evaluator);

/// Nothing if their number is not evident, as with `...list`.
std::optional<std::vector<Expression>> argumentsOf(Expression call);

/// Adds the arguments that have the same role in each of the overloads that fit them best.
void addArgumentsWithRoles(std::span<const Expression> arguments, const Members& overloads,
                           const Evaluator& evaluator, std::vector<Argument>& found);

using SeenValues = std::set<std::tuple<const Unit*, const js::Node*, Role>>;

/// What an argument may be: the value of a constant, either side of `?:` or `||`, or each file in
/// an array. Leaves out those that have been seen, as a long constant may be used many times.
std::vector<Expression> alternativesOf(const Argument& argument, const Evaluator& evaluator,
                                       SeenValues& seen);

/// The arguments that are run as code.
std::vector<Argument> findCodeArguments(const Unit& unit, const Evaluator& evaluator);

}  // namespace worldc::script
