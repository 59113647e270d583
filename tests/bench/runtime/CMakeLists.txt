# EnTT is the peer, and is needed for nothing else.
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp)
if(ENTT_INCLUDE_DIR)
  add_executable(runtime_bench EXCLUDE_FROM_ALL runtime_bench.cpp)
  target_include_directories(runtime_bench SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
  target_link_libraries(runtime_bench PRIVATE worldc::runtime fmt::fmt)
  # The peer's loops get the same options as ours.
  target_compile_options(runtime_bench PRIVATE -fno-math-errno -fno-trapping-math)
  worldc_strict_warnings(runtime_bench)
endif()
