#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "worldc/format/support/failure.h"

namespace worldc {

/// What is wrong with a world's bytes. It becomes a `Failure` where the file's name is known.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  [[noreturn]] void refuse(std::string_view fileName) const {
    throw Failure("'" + std::string(fileName) + "' is a damaged world: " + what());
  }
};

}  // namespace worldc
