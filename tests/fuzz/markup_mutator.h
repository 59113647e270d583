#pragma once

#include <functional>
#include <map>
#include <string>

#include "worldc/runtime/random.h"
#include "worldc/tests/fuzz/target.h"

namespace worldc::fuzz {

/// Edits elements and values and keeps the markup well-formed, which edits of bytes seldom do.
class MarkupMutator {
 public:
  /// It borrows elements, attributes and values from these documents.
  explicit MarkupMutator(const Inputs& donors);

  /// Makes one edit. `editBytes` changes a value in any way.
  void mutate(std::string& text, sim::Random& random,
              const std::function<void(std::string&)>& editBytes) const;

 private:
  std::string otherValue(std::string_view name, std::string value, sim::Random& random,
                         const std::function<void(std::string&)>& editBytes) const;

  Inputs elements_;
  Inputs attributes_;  ///< As ` name="value"`.
  Inputs values_;
  std::map<std::string, Inputs, std::less<>> valuesByName_;
};

}  // namespace worldc::fuzz
