#pragma once

#include <cstdint>
#include <string>

namespace worldc {

enum class Goal : std::uint8_t {
  Build,
  Check,         ///< Finds the faults of every scene of a page. The world may be incomplete.
  Catalogue,     ///< Like `Build`, but a library, which draws nothing, gives its definitions.
  TraceOrigins,  ///< Also tells which declaration won. The world is then not the one to store.
};

/// What a source tells beyond its world, and only when asked, as it takes time.
enum class SideOutput : std::uint8_t { None, Lines, Keyframes };

/// What is wanted of a source.
struct Request {
  std::string fragment;  ///< The id of the XML3D element to build; empty for the first scene.
  Goal goal = Goal::Build;
  SideOutput sideOutput = SideOutput::None;
};

}  // namespace worldc
