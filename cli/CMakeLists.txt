find_package(CLI11 2.1 REQUIRED)

worldc_add_layer(cli
  activity.cpp
  arguments.cpp
  bake_flags.cpp
  build.cpp
  code_pages.cpp
  commands.cpp
  completions.cpp
  depfile.cpp
  dump.cpp
  explain.cpp
  extract.cpp
  info.cpp
  option_values.cpp
  output_guard.cpp
  report.cpp
  source_flags.cpp
  terminal.cpp
  world_input.cpp)
target_compile_definitions(worldc_cli PRIVATE WORLDC_VERSION="${PROJECT_VERSION}")
target_link_libraries(worldc_cli PUBLIC worldc::compiler worldc::inspect PRIVATE CLI11::CLI11 fmt::fmt)
add_subdirectory(check)
add_subdirectory(diff)
add_subdirectory(fix)
add_subdirectory(look)
add_subdirectory(project)
add_subdirectory(run)

add_executable(worldc main.cpp)
target_link_libraries(worldc PRIVATE worldc::cli)
worldc_strict_warnings(worldc)
# The sanitisers bring an allocator of their own.
find_package(mimalloc QUIET)
if(mimalloc_FOUND AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_sources(worldc PRIVATE throwing_new.cpp)
  target_link_libraries(worldc PRIVATE mimalloc)
  target_compile_definitions(worldc PRIVATE WORLDC_MIMALLOC)
endif()
set_target_properties(worldc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(worldc::worldc ALIAS worldc)
install(TARGETS worldc EXPORT worldcTool)
