#pragma once

#include <stdexcept>

namespace worldc {

/// What is wrong with a world's bytes. It becomes a `Failure` where the file's name is known.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace worldc
