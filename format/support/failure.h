#pragma once

#include <stdexcept>

namespace worldc {

/// Work cannot go on, and no bug is to blame: bad usage, an unreadable file, a damaged world.
/// The message is one line, fit to show to a user. Faults in a source are findings instead.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace worldc
