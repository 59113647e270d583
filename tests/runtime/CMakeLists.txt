worldc_add_tests(runtime
  behaviours/anchors_test.cpp
  behaviours/falling_test.cpp
  behaviours/follow_test.cpp
  behaviours/patrol_test.cpp
  behaviours/spawn_forecast_test.cpp
  behaviours/spawn_test.cpp
  c_interface_test.cpp
  ecs/registry_test.cpp
  experiment/batch_test.cpp
  experiment/expectation_test.cpp
  format/dependencies_test.cpp
  format/references_test.cpp
  large_world_test.cpp
  settings_test.cpp
  simulation_test.cpp
  space_test.cpp
  state/hash_log_test.cpp
  state/snapshot_test.cpp)

target_link_libraries(runtime_tests PRIVATE worldc::c)

add_subdirectory(../bench/runtime bench)

# An ordinary program cannot link a library that was built with sanitizers.
if(NOT WORLDC_RUNTIME_ONLY AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  add_test(NAME package COMMAND ${PROJECT_SOURCE_DIR}/tests/package/embed.sh ${PROJECT_BINARY_DIR})
endif()

# Projects of their own build these programs. They are listed here for clang-tidy to find.
add_library(lint_only OBJECT EXCLUDE_FROM_ALL
  ../determinism/print_hashes.cpp ${PROJECT_SOURCE_DIR}/samples/embedding/wind.cpp)
target_link_libraries(lint_only PRIVATE worldc::runtime)
set_target_properties(lint_only PROPERTIES UNITY_BUILD OFF)
