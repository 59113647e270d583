worldc_add_layer(runtime
  behaviours/anchors.cpp
  behaviours/falling.cpp
  behaviours/follow.cpp
  behaviours/ground.cpp
  behaviours/lifetime.cpp
  behaviours/move_order.cpp
  behaviours/move_plan.cpp
  behaviours/patrol.cpp
  behaviours/space_cache.cpp
  behaviours/spawn.cpp
  behaviours/spawn_forecast.cpp
  behaviours/terrain_map.cpp
  ecs/families.cpp
  ecs/registry.cpp
  ecs/slot_set.cpp
  ecs/watcher.cpp
  ecs/worker_pool.cpp
  entity_factory.cpp
  events.cpp
  experiment/batch.cpp
  experiment/expectation.cpp
  experiment/measure.cpp
  experiment/path_pattern.cpp
  experiment/predicate.cpp
  experiment/quantity.cpp
  experiment/recorder.cpp
  experiment/relay.cpp
  experiment/trace.cpp
  identity.cpp
  scene.cpp
  settings.cpp
  simulation.cpp
  space.cpp
  state/comparison.cpp
  state/component_codecs.cpp
  state/encoding.cpp
  state/hash_log.cpp
  state/snapshot.cpp)
target_link_libraries(worldc_runtime PUBLIC worldc::format PRIVATE fmt::fmt Threads::Threads)
# Lets GCC work out both sides of a selection, as vectorising needs. No value changes.
target_compile_options(worldc_runtime PRIVATE -fno-trapping-math)

add_subdirectory(c)
