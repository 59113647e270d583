#include "worldc/runtime/events.h"

#include <algorithm>
#include <tuple>

#include "worldc/runtime/identity.h"
#include "worldc/runtime/space.h"

namespace worldc::sim {

Event& EventLog::add(EventKind kind, EntityId entity) {
  entries_.push_back(
      {{kind, clock_.tick, entity, pathOf(registry_, entity), worldPosition(registry_, entity)},
       identityOf(registry_, entity).rank});
  return entries_.back().event;
}

std::vector<Event> EventLog::take() {
  std::stable_sort(entries_.begin(), entries_.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.event.tick, a.event.kind, a.rank) <
           std::tie(b.event.tick, b.event.kind, b.rank);
  });
  std::vector<Event> events;
  events.reserve(entries_.size());
  for (Entry& entry : entries_) {
    events.push_back(std::move(entry.event));
  }
  entries_.clear();
  return events;
}

}  // namespace worldc::sim
