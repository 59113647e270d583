#pragma once

// The comments that silence findings:
//
//   <!-- worldc: allow CODE, CODE (a reason) -->    in the next element, and all that it holds
//   <!-- worldc: allow-file CODE -->                in the whole file

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "worldc/validator/diagnostics/codes.h"
#include "worldc/validator/source.h"

namespace worldc {

class Suppressions {
 public:
  struct Fault {
    Place place;
    std::string message;
    std::string help;
  };

  explicit Suppressions(const Source& source);

  /// Whether a comment silences the code at that offset. The innermost such one counts as used.
  bool use(Code code, std::size_t offset);

  std::span<const Fault> faults() const { return faults_; }
  /// Where each code that has silenced nothing is named.
  std::vector<Place> unused() const;

 private:
  struct Scope {
    Code code;
    Place name;
    Place covered;
    std::optional<std::size_t> enclosing;  ///< The nearest of its code that ends later.
    bool used = false;
  };

  void readComment(const Source& source, syntax::Span comment, std::string_view directive);
  void addScope(const Place& name, const Place& covered);
  void nestScopes();

  std::vector<Scope> scopes_;  ///< By code, and then in order of their starts.
  std::vector<Fault> faults_;
};

}  // namespace worldc
