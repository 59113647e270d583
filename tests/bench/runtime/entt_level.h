#pragma once

#include <memory>

#include "worldc/runtime/simulation.h"

namespace worldc::bench {

/// A level as a competent user of EnTT would run it, with the runtime's own arithmetic: owning
/// groups for the hot loops, each parent's space worked out once a tick, and followers sorted once.
///
/// It knows only what the benchmark's levels have: no mover has children, nothing depends on a
/// spawned copy, a template is one falling entity with a lifetime, and there is at most one
/// terrain.
class EnttLevel {
 public:
  /// From a simulation that has had no tick.
  explicit EnttLevel(const sim::Simulation& start);
  ~EnttLevel();

  void step();
  /// Whether it has the same entities, with the same bits in their poses.
  bool equals(const sim::Simulation& simulation) const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace worldc::bench
