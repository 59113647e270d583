worldc_add_tests(runtime
  behaviours/anchors_test.cpp
  behaviours/falling_test.cpp
  behaviours/follow_test.cpp
  behaviours/patrol_test.cpp
  behaviours/spawn_test.cpp
  ecs/registry_test.cpp
  experiment/batch_test.cpp
  experiment/expectation_test.cpp
  format/dependencies_test.cpp
  format/references_test.cpp
  settings_test.cpp
  simulation_test.cpp
  space_test.cpp
  state/hash_log_test.cpp
  state/snapshot_test.cpp)

add_subdirectory(../bench/runtime bench)
