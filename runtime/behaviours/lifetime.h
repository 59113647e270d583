#pragma once

#include <optional>

#include "worldc/runtime/clock.h"
#include "worldc/runtime/ecs/system.h"
#include "worldc/runtime/system_context.h"

namespace worldc::sim {

/// Destroys the entity and its children `seconds` after it appeared.
struct Lifetime {
  double seconds = 0;
  std::optional<Nanoseconds> end;  ///< Set by the system.
  WORLDC_RECORD(Lifetime, seconds, end)
};

class LifetimeSystem final : public System<Lifetime> {
 public:
  explicit LifetimeSystem(const Clock& clock, const SystemContext& context = {})
      : clock_(clock), events_(context.events) {}

  void link(Lifetime& lifetime, EntityId entity) override;
  void update(double dt) override;

 private:
  const Clock& clock_;
  EventLog* events_;
};

}  // namespace worldc::sim
