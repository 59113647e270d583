# EnTT is the peer, and is needed for nothing else.
find_path(ENTT_INCLUDE_DIR entt/entity/registry.hpp)
if(ENTT_INCLUDE_DIR)
  add_executable(runtime_bench EXCLUDE_FROM_ALL runtime_bench.cpp)
  add_executable(level_bench EXCLUDE_FROM_ALL entt_level.cpp level_bench.cpp)
  foreach(bench runtime_bench level_bench)
    target_include_directories(${bench} SYSTEM PRIVATE ${ENTT_INCLUDE_DIR})
    target_link_libraries(${bench} PRIVATE worldc::runtime fmt::fmt)
    # The peer's loops get the same options as ours.
    target_compile_options(${bench} PRIVATE -fno-math-errno -fno-trapping-math)
    worldc_strict_warnings(${bench})
    worldc_expose_folder(${bench})
  endforeach()
endif()
