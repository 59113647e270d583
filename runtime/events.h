#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/runtime/clock.h"
#include "worldc/runtime/ecs/registry.h"

namespace worldc::sim {

/// In the order in which a tick has them.
enum class EventKind : std::uint8_t { Expiry, Landing, Arrival, Spawn };
constexpr auto wordsOf(EventKind /*tag*/) { return words("expire", "land", "arrive", "spawn"); }

struct Event {
  EventKind kind = EventKind::Spawn;
  std::uint64_t tick = 0;
  EntityId entity = EntityId::None;
  std::string path;
  Vec3 position;            ///< In world space. Of an arrival, it is that of the route's point.
  std::uint32_t point = 0;  ///< Of an arrival: its place in the route, from 1.
  std::string spawner;      ///< Of a spawn: the spawner's path.
};

/// What has happened to entities. It records nothing until it is enabled.
class EventLog {
 public:
  /// Both must outlive it.
  EventLog(const Registry& registry, const Clock& clock) : registry_(registry), clock_(clock) {}

  void enable() { isEnabled_ = true; }
  bool isEnabled() const { return isEnabled_; }

  /// The entity must still exist. The caller fills in what is particular to the kind.
  Event& add(EventKind kind, EntityId entity);

  /// Those since the last call: by tick, then by kind, and then in document order.
  std::vector<Event> take();

 private:
  struct Entry {
    Event event;
    std::uint64_t rank;
  };

  const Registry& registry_;
  const Clock& clock_;
  bool isEnabled_ = false;
  std::vector<Entry> entries_;
};

/// Null unless there is a log and it is enabled.
inline EventLog* ifEnabled(EventLog* log) { return log && log->isEnabled() ? log : nullptr; }

}  // namespace worldc::sim
