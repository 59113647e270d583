add_executable(worldc_fuzz
  expressions.cpp
  inputs.cpp
  libfuzzer.cpp
  markup.cpp
  markup_mutator.cpp
  numbers.cpp
  pipelines.cpp
  scripts.cpp
  snapshot_reader.cpp
  targets.cpp
  uses.cpp
  world_reader.cpp)
target_link_libraries(worldc_fuzz PRIVATE worldc::compiler worldc::tools worldc::runtime fmt::fmt)
target_compile_definitions(worldc_fuzz PRIVATE WORLDC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The headers of tests/support alone, since its library has a `main`.
target_include_directories(worldc_fuzz PRIVATE
  $<TARGET_PROPERTY:worldc_test_support,INTERFACE_INCLUDE_DIRECTORIES>)
worldc_strict_warnings(worldc_fuzz)
worldc_expose_folder(worldc_fuzz)

if(WORLDC_LIBFUZZER)
  target_link_options(worldc_fuzz PRIVATE -fsanitize=fuzzer)
  # The targets' own branches would only distract the search, and slow it.
  target_compile_options(worldc_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
else()
  target_sources(worldc_fuzz PRIVATE replay.cpp)
  add_test(NAME fuzz COMMAND worldc_fuzz)
endif()
