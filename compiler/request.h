#pragma once

#include <cstdint>
#include <string>

namespace worldc {

enum class Goal : std::uint8_t {
  Build,
  Check,         ///< Also finds the faults in the scenes of a page that would not be built.
  TraceOrigins,  ///< Also tells which declaration won. The world is then not the one to store.
};

/// What is wanted of a source.
struct Request {
  std::string fragment;  ///< The id of the XML3D element to build; empty for the first scene.
  Goal goal = Goal::Build;
};

}  // namespace worldc
