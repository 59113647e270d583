find_package(CLI11 2.1 REQUIRED)

worldc_add_layer(cli
  activity.cpp
  arguments.cpp
  bake_flags.cpp
  commands.cpp
  commands/build.cpp
  commands/check.cpp
  commands/completions.cpp
  commands/diff.cpp
  commands/dump.cpp
  commands/explain.cpp
  commands/export.cpp
  commands/extract.cpp
  commands/fix.cpp
  commands/info.cpp
  commands/init.cpp
  commands/lsp.cpp
  commands/preview.cpp
  commands/run.cpp
  commands/terrain.cpp
  diff/comparison.cpp
  diff/revisions.cpp
  interrupts.cpp
  output_guard.cpp
  path_arguments.cpp
  project_defaults.cpp
  render_flags.cpp
  run/batch_job.cpp
  run/continuation.cpp
  run/divergence.cpp
  run/length_flags.cpp
  run/progress_bar.cpp
  run/results.cpp
  run/row_file.cpp
  run/run_flags.cpp
  run/run_recorder.cpp
  run/settings_syntax.cpp
  source_flags.cpp
  terminal.cpp
  world_input.cpp)
worldc_favour_build_time(worldc_cli)
target_compile_definitions(worldc_cli PRIVATE WORLDC_VERSION="${PROJECT_VERSION}")
target_link_libraries(worldc_cli PUBLIC worldc::publish worldc::report worldc::runtime
  PRIVATE CLI11::CLI11 fmt::fmt worldc::lsp)

add_subdirectory(lsp)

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
