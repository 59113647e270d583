find_package(Catch2 REQUIRED)

add_library(worldc_test_support STATIC support/main.cpp support/scratch_folder.cpp)
target_link_libraries(worldc_test_support PUBLIC Catch2::Catch2 worldc::format)
target_compile_definitions(worldc_test_support PUBLIC
  WORLDC_CATCH_VERSION=${Catch2_VERSION_MAJOR} WORLDC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Optimising tests costs far more time than it saves.
target_compile_options(worldc_test_support PUBLIC -O0)
set_target_properties(worldc_test_support PROPERTIES UNITY_BUILD OFF)
worldc_expose_folder(worldc_test_support)

# worldc_add_tests(LAYER SOURCE...) builds and registers the Catch2 tests of one code folder.
function(worldc_add_tests layer)
  add_executable(${layer}_tests ${ARGN})
  target_link_libraries(${layer}_tests PRIVATE worldc_test_support worldc::${layer} fmt::fmt)
  # Catch2's header takes longer to compile than a file of tests does.
  set_target_properties(${layer}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  add_test(NAME ${layer} COMMAND ${layer}_tests)
endfunction()

add_subdirectory(runtime)
if(NOT WORLDC_RUNTIME_ONLY)
  add_subdirectory(format)
  add_subdirectory(format/media)
  add_subdirectory(validator)
  add_subdirectory(compiler)
  add_subdirectory(cli)
endif()

# Only a sanitiser makes the most of these, and one build of them is enough.
if(NOT WORLDC_RUNTIME_ONLY AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  add_subdirectory(fuzz)
endif()
