#pragma once

#include <vector>

#include "worldc/validator/script/globals.h"

namespace worldc::script {

/// The code that a test of `typeof` keeps from running in WebVerse, as a script that also runs
/// elsewhere has: the body of `if (typeof window !== "undefined")`, for example.
class DeadCode {
 public:
  DeadCode(const Program& program, const Globals& globals);

  bool contains(const js::Node& node) const;

 private:
  void follow(const js::Node& test, bool holds);

  std::vector<js::Span> spans_;
};

}  // namespace worldc::script
