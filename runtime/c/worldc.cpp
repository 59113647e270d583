#include "worldc/runtime/c/worldc.h"

#include <algorithm>
#include <array>
#include <exception>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "worldc/runtime/experiment/path_pattern.h"
#include "worldc/runtime/simulation.h"
#include "worldc/runtime/space.h"

using namespace worldc;
using namespace worldc::sim;

static_assert(WORLDC_EXPIRE == static_cast<int>(EventKind::Expiry) &&
              WORLDC_LAND == static_cast<int>(EventKind::Landing) &&
              WORLDC_ARRIVE == static_cast<int>(EventKind::Arrival) &&
              WORLDC_SPAWN == static_cast<int>(EventKind::Spawn));

// NOLINTBEGIN(readability-identifier-naming): C's names.

struct worldc_simulation {
  std::shared_ptr<const Scene> scene;
  std::unique_ptr<Simulation> current;  ///< Null after a failed step.
  bool recordsEvents = false;
  std::map<std::string, Selection> selections;  ///< By pattern.

  // What the caller has been given.
  std::vector<worldc_pose> poses;
  std::vector<Event> events;
  std::vector<worldc_event> eventViews;
  std::string text;

  Simulation& running() const {
    if (!current) {
      throw Failure("the simulation has failed, and can only be restored or closed");
    }
    return *current;
  }

  void replace(std::unique_ptr<Simulation> next) {
    selections.clear();
    current = std::move(next);
    if (recordsEvents) {
      current->events().enable();
    }
  }

  std::span<const EntityId> select(const std::string& pattern) {
    if (constexpr std::size_t kMostKept = 64; selections.size() > kMostKept) {
      selections.clear();
    }
    return selections.try_emplace(pattern, std::vector{PathPattern(pattern)})
        .first->second.in(running().registry());
  }
};

namespace {

/// Not a string, as reporting a lack of memory must need none.
thread_local std::array<char, 1024> lastError{};

void setError(std::string_view message) noexcept {
  lastError[message.copy(lastError.data(), lastError.size() - 1)] = '\0';
}

/// Whether `work` ended without an exception. It is not called if a pointer is null.
template <class Work>
bool succeeds(std::initializer_list<const void*> pointers, Work work) noexcept {
  if (std::ranges::count(pointers, nullptr) != 0) {
    setError("an argument is null");
    return false;
  }
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    setError(error.what());
  } catch (...) {
    setError("an unknown error occurred");
  }
  return false;
}

}  // namespace

const char* worldc_error() { return lastError.data(); }

worldc_simulation* worldc_open(const char* file, uint64_t seed, uint32_t rate) {
  std::unique_ptr<worldc_simulation> opened;
  const bool isOpen = succeeds({file}, [&] {
    opened = std::make_unique<worldc_simulation>();
    opened->scene = openScene(file);
    opened->replace(
        std::make_unique<Simulation>(opened->scene, SimulationOptions{.seed = seed, .rate = rate}));
  });
  return isOpen ? opened.release() : nullptr;
}

void worldc_close(worldc_simulation* simulation) {
  const std::unique_ptr<worldc_simulation> closed(simulation);
}

bool worldc_set(worldc_simulation* simulation, const char* key, const char* value) {
  return succeeds({simulation, key, value}, [&] {
    if (simulation->running().clock().tick != 0) {
      throw Failure("a setting can only be changed before the first tick");
    }
    SimulationOptions options = simulation->running().options();
    options.overrides.settings.push_back({key, value});
    options.overrides = SettingsReader(*simulation->scene).read(options.overrides.settings);
    simulation->replace(std::make_unique<Simulation>(simulation->scene, std::move(options)));
  });
}

bool worldc_step(worldc_simulation* simulation, uint64_t ticks) {
  return succeeds({simulation}, [&] {
    const Clock clock = simulation->running().clock();
    if (ticks > clock.lastTick() - clock.tick) {
      throw Failure("that many ticks would pass the longest time that a run can last");
    }
    try {
      simulation->running().step(ticks);
    } catch (...) {
      simulation->current.reset();  // It is in the middle of a tick.
      throw;
    }
  });
}

bool worldc_tick(worldc_simulation* simulation, uint64_t* tick) {
  return succeeds({simulation, tick}, [&] { *tick = simulation->running().clock().tick; });
}

bool worldc_poses(worldc_simulation* simulation, const char* pattern, const worldc_pose** poses,
                  size_t* count) {
  return succeeds({simulation, poses, count}, [&] {
    simulation->poses.clear();
    for (const EntityId entity : simulation->select(pattern ? pattern : "*")) {
      const auto [at, turn, scale] = worldPose(simulation->running().registry(), entity);
      simulation->poses.push_back({static_cast<uint64_t>(entity),
                                   {at.x, at.y, at.z},
                                   {turn.x, turn.y, turn.z, turn.w},
                                   {scale.x, scale.y, scale.z}});
    }
    *poses = simulation->poses.data();
    *count = simulation->poses.size();
  });
}

const char* worldc_path(worldc_simulation* simulation, uint64_t entity) {
  const bool isKnown = succeeds({simulation}, [&] {
    const Registry& registry = simulation->running().registry();
    if (!registry.alive(static_cast<EntityId>(entity))) {
      throw Failure("there is no such entity");
    }
    simulation->text = pathOf(registry, static_cast<EntityId>(entity));
  });
  return isKnown ? simulation->text.c_str() : nullptr;
}

bool worldc_events(worldc_simulation* simulation, const worldc_event** events, size_t* count) {
  return succeeds({simulation, events, count}, [&] {
    simulation->running().events().enable();
    simulation->recordsEvents = true;
    simulation->events = simulation->running().events().take();
    simulation->eventViews.clear();
    for (const Event& event : simulation->events) {
      simulation->eventViews.push_back({static_cast<uint32_t>(event.kind),
                                        event.point,
                                        event.tick,
                                        static_cast<uint64_t>(event.entity),
                                        {event.position.x, event.position.y, event.position.z},
                                        event.path.c_str(),
                                        event.spawner.c_str()});
    }
    *events = simulation->eventViews.data();
    *count = simulation->eventViews.size();
  });
}

const char* worldc_hash(worldc_simulation* simulation) {
  return succeeds({simulation}, [&] { simulation->text = simulation->running().hash().hex(); })
             ? simulation->text.c_str()
             : nullptr;
}

bool worldc_snapshot(worldc_simulation* simulation, const void** bytes, size_t* size) {
  return succeeds({simulation, bytes, size}, [&] {
    simulation->text = packSnapshot(simulation->running().snapshot());
    *bytes = simulation->text.data();
    *size = simulation->text.size();
  });
}

bool worldc_restore(worldc_simulation* simulation, const void* bytes, size_t size) {
  return succeeds({simulation, bytes}, [&] {
    const Snapshot snapshot = unpackSnapshot({static_cast<const char*>(bytes), size}, "memory");
    auto next =
        std::make_unique<Simulation>(simulation->scene, optionsOf(snapshot, *simulation->scene));
    next->restore(snapshot);
    simulation->replace(std::move(next));
  });
}

// NOLINTEND(readability-identifier-naming)
