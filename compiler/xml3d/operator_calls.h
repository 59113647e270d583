#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "worldc/compiler/xml3d/operators.h"
#include "worldc/compiler/xml3d/session.h"

namespace worldc::xml3d {

/// The name of the field that a statement binds to a parameter: by braces, by position, or else
/// the parameter's own.
struct Argument {
  std::string_view field;
  const Token* written;  ///< Null if the statement does not name it.
};
Argument argumentFor(const Statement& statement, std::string_view parameter, std::size_t position);

/// The fields that a statement gives an output to; there may be none.
std::vector<std::string_view> fieldsForOutput(const Statement& statement, std::string_view output,
                                              std::size_t position);

/// Whether anything may yet supply what an asset lacks.
enum class Heirs : std::uint8_t {
  None,
  Possible,  ///< In other files: what is missing is a warning.
  Checked,   ///< It has been judged through its heirs, so what is missing is no fault.
};

/// Binds, checks and runs the statements that call operators.
class OperatorCalls {
 public:
  OperatorCalls(Session& session, DataStore& store) : session_(session), store_(store) {}

  /// Adds the statement's outputs to `data`. What cannot be worked out becomes unresolved.
  void run(const Statement& statement, Data& data);

  /// Marks all that the statement would have given as unresolved.
  void giveUp(const Statement& statement, std::string_view why, Data& data);

  void expect(Heirs heirs) { heirs_ = heirs; }

 private:
  using Channels = std::vector<const Channel*>;

  std::optional<Channels> bind(const Statement& statement, const Operator& op, const Data& data);
  bool accepts(const Statement& statement, const Parameter& parameter, const Argument& argument,
               const Data& data);
  /// The results refer to `arguments`.
  Channels compute(const Statement& statement, const Operator& op, const Channels& arguments);
  std::size_t countTuples(const Statement& statement, const Operator& op,
                          const Channels& arguments);
  const Operator* operatorOf(const Statement& statement);
  void reportUnknown(const Statement& statement);
  void reportSurplus(const Statement& statement, const Operator& op);

  Session& session_;
  DataStore& store_;
  Heirs heirs_ = Heirs::None;
  std::deque<Derivation> derivations_;
  std::unordered_map<const Statement*, const Operator*> operators_;  ///< Null if unknown.
  /// So that an override of one field does not repeat the computations on the others.
  std::map<std::pair<const Statement*, Channels>, Channels> results_;
};

}  // namespace worldc::xml3d
