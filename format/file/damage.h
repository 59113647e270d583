#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "worldc/format/support/failure.h"
#include "worldc/format/support/text.h"

namespace worldc {

/// What is wrong with a world's bytes. It becomes a `Failure` where the file's name is known.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  [[noreturn]] void refuse(std::string_view fileName) const {
    throw Failure("'" + std::string(fileName) + "' is a damaged world: " + what());
  }
};

inline void demand(bool holds, const char* damage) {
  if (!holds) {
    throw Damage(damage);
  }
}

[[noreturn]] inline void refuseSize(std::uint64_t limit) {
  throw Failure("it unpacks to more than the limit of " + byteSize(limit) + " (--max-world-size)");
}

}  // namespace worldc
