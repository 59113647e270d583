cmake_minimum_required(VERSION 3.25)
project(worldc VERSION 0.2.0 DESCRIPTION "A compiler and validator for 3D worlds"
        LANGUAGES C CXX) # Cap'n Proto's package file probes with the C compiler.

option(WORLDC_BUILD_TESTS "Build the tests, which need Catch2 and pytest" OFF)
option(WORLDC_STATIC_XERCES "Link Xerces statically where it comes as an archive, to start faster" ON)
option(WORLDC_RUNTIME_ONLY "Build only format/ and runtime/, which need no XML library" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(.cmake/layers.cmake)

find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # Keeps `fmt::format` in <fmt/core.h>, which older versions compile much faster than <fmt/format.h>.
  add_compile_definitions(FMT_DEPRECATED_HEAVY_CORE)
endif()

add_subdirectory(format)
add_subdirectory(runtime)
if(NOT WORLDC_RUNTIME_ONLY)
  add_subdirectory(xsd)
  add_subdirectory(format/media)
  add_subdirectory(validator)
  add_subdirectory(compiler)
  add_subdirectory(compiler/project)
  add_subdirectory(compiler/publish)
  add_subdirectory(compiler/report)
  add_subdirectory(compiler/tools)
  add_subdirectory(cli)
  add_subdirectory(man)
  # What clang-tidy needs before it can read the sources.
  add_custom_target(generated_sources DEPENDS worldc_grammars worldc_capnp)
endif()

if(WORLDC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

include(.cmake/package.cmake)
if(PROJECT_IS_TOP_LEVEL AND NOT WORLDC_RUNTIME_ONLY)
  include(.cmake/completions.cmake)
  include(.cmake/deb.cmake)
endif()
if(EXISTS ${PROJECT_BINARY_DIR}/portable/sources/fetched) # By `./dev portable`.
  include(.cmake/portable.cmake)
endif()
