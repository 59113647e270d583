#pragma once

// The comments that silence findings:
//
//   <!-- worldc: allow CODE, CODE (a reason) -->    in the next element, and all that it holds
//   <!-- worldc: allow-file CODE -->                in the whole file
//   // worldc: allow CODE                           in a script: the next statement, or this line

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

  struct ScriptComment {
    Place comment;
    std::optional<Place> covered;  ///< By `allow`; none if no code follows.
    Place script;                  ///< What `allow-file` covers.
  };

  /// Reads the comments of the source's markup.
  explicit Suppressions(const Source& source);

  /// `comment` is all of one, in markup or in JavaScript.
  static bool isAddressedBy(std::string_view comment);
  void add(std::span<const ScriptComment> comments);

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

  /// `next` is what `allow` covers, and `nextNoun` says what that is.
  void readComment(const Place& comment, const std::optional<Place>& next,
                   std::string_view nextNoun, const Place& whole);
  void addScope(const Place& name, const Place& covered);
  void nestScopes();

  std::vector<Scope> scopes_;  ///< By code, and then in order of their starts.
  std::vector<Fault> faults_;
};

}  // namespace worldc
