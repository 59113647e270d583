# Each code folder is one target, and sees only the headers of the targets that it links.

# Makes the current folder's headers visible as "worldc/FOLDER/..." to TARGET and its users alone.
# The source root is on no include path, so including a folder that is not linked fails.
function(worldc_expose_folder target)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR
             BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET folder PARENT_PATH above)
  file(MAKE_DIRECTORY ${root}/worldc/${above})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/worldc/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# System headers are visible everywhere, so a library is kept out of TARGET by shadowing the
# HEADER that all of its other headers include.
function(worldc_forbid_header target header owner)
  set(root ${PROJECT_BINARY_DIR}/include/only-in-${owner})
  file(CONFIGURE OUTPUT ${root}/${header} CONTENT "#error \"Only ${owner}/ may use this library\"\n")
  target_include_directories(${target} PRIVATE ${root})
endfunction()

function(worldc_strict_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # It takes `"text" + std::string()` for an overlapping copy.
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
endfunction()

# For code that no profile shows: it compiles faster in one piece, and is optimised for size, since
# the portable program has a limit.
function(worldc_favour_build_time target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# worldc_add_layer(NAME SOURCE...) makes the library worldc::NAME of the current folder.
function(worldc_add_layer name)
  set(target worldc_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(worldc::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY WORLDC_LAYERS ${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add would make hashes depend on the processor.
  target_compile_options(${target} PUBLIC -ffp-contract=off PRIVATE -fno-math-errno)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64"
     AND CMAKE_CXX_FLAGS MATCHES "-m(arch|fma|avx)")
    # GCC 12's vectoriser fuses alternating sums, as in a product of quaternions, in spite of that.
    target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
  endif()
  if(name MATCHES "^(format|runtime)$")
    # These two are installed, and a game's plug-in is a shared library.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
  worldc_strict_warnings(${target})
  worldc_expose_folder(${target})
  if(NOT name MATCHES "^(format|media)$")
    worldc_forbid_header(${target} kj/common.h format)
  endif()
  if(NOT name STREQUAL "validator")
    worldc_forbid_header(${target} xercesc/util/XercesDefs.hpp validator)
  endif()
endfunction()
