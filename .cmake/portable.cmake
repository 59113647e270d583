# worldc_portable is the very objects of worldc, linked with static libraries alone. Those that
# Debian has no archive of, and a Xerces without ICU or libcurl, are built from its source packages.

include(ExternalProject)

set(work ${PROJECT_BINARY_DIR}/portable)
set(sections -ffunction-sections -fdata-sections -fno-pie)

# worldc_build_archive(NAME TARGET ARCHIVE C_FLAGS CMAKE_OPTION...) runs a library's own build.
function(worldc_build_archive name target archive flags)
  list(JOIN sections " " common)
  ExternalProject_Add(portable_${name}
    SOURCE_DIR ${work}/sources/${name}
    PREFIX ${work}/steps
    BINARY_DIR ${work}/${name}
    CMAKE_ARGS --log-level=WARNING --no-warn-unused-cli -Wno-dev
      -DBUILD_SHARED_LIBS=OFF -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXE_LINKER_FLAGS=-no-pie
      "-DCMAKE_C_FLAGS=${common} ${flags}" -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
      "-DCMAKE_CXX_FLAGS=${common}" -DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}
      ${ARGN}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target ${target}
    BUILD_BYPRODUCTS ${work}/${name}/${archive}
    INSTALL_COMMAND ""
    LOG_CONFIGURE ON LOG_BUILD ON LOG_OUTPUT_ON_FAILURE ON
    EXCLUDE_FROM_ALL ON)
  set(archives ${archives} ${work}/${name}/${archive} PARENT_SCOPE)
endfunction()

worldc_build_archive(xerces-c xerces-c src/libxerces-c.a "" -DCMAKE_BUILD_TYPE=MinSizeRel
  -Dnetwork=OFF -Dtranscoder=iconv -Dmessage-loader=inmemory -Dxmlch-type=char16_t
  -DCMAKE_DISABLE_FIND_PACKAGE_ICU=ON)
worldc_build_archive(fmtlib fmt libfmt.a "" -DFMT_DOC=OFF -DFMT_TEST=OFF)
worldc_build_archive(meshoptimizer meshoptimizer libmeshoptimizer.a "")
worldc_build_archive(sleef sleef lib/libsleef.a "" -DSLEEF_BUILD_TESTS=OFF -DSLEEF_BUILD_GNUABI_LIBS=OFF
  -DSLEEF_DISABLE_AVX2=ON -DSLEEF_DISABLE_AVX512F=ON -DSLEEF_DISABLE_FMA4=ON -DSLEEF_DISABLE_SVE=ON)
# Its forms of `new` that cli/throwing_new.cpp replaces get other names, or they would clash.
set(new_forms _Znwm _Znam _ZnwmSt11align_val_t _ZnamSt11align_val_t)
list(TRANSFORM new_forms REPLACE ".+" "-D\\0=unused\\0")
list(JOIN new_forms " " new_forms)
worldc_build_archive(mimalloc mimalloc-static libmimalloc.a "${new_forms}" -DMI_SKIP_COLLECT_ON_EXIT=ON)

file(CONFIGURE OUTPUT ${work}/toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
add_library(portable_toml OBJECT EXCLUDE_FROM_ALL ${work}/toml.cpp)
target_compile_definitions(portable_toml PRIVATE TOML_HEADER_ONLY=0)
target_compile_options(portable_toml PRIVATE -Os ${sections})

find_library(ICU_DATA_ARCHIVE libicudata.a REQUIRED)
set(pack_tables ${PROJECT_SOURCE_DIR}/.packaging/pack_converter_tables.sh)
add_custom_command(OUTPUT ${work}/converter_tables.zst
  COMMAND ${pack_tables} ${ICU_DATA_ARCHIVE} ${work}/converter_tables.zst
  DEPENDS ${pack_tables} ${ICU_DATA_ARCHIVE}
  VERBATIM)
add_custom_target(portable_tables DEPENDS ${work}/converter_tables.zst)
add_dependencies(worldc_converter_tables portable_tables)
target_compile_options(worldc_converter_tables PRIVATE -Wa,-I${work})
set_source_files_properties(validator/syntax/converter_tables.cpp TARGET_DIRECTORY worldc_converter_tables
  PROPERTIES OBJECT_DEPENDS ${work}/converter_tables.zst SKIP_UNITY_BUILD_INCLUSION ON)

# The files of the layers, since their targets would bring the shared libraries along.
get_property(layers GLOBAL PROPERTY WORLDC_LAYERS)
list(APPEND layers worldc_js_grammar)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>")

add_executable(worldc_portable EXCLUDE_FROM_ALL
  $<TARGET_OBJECTS:worldc> $<TARGET_OBJECTS:worldc_converter_tables> $<TARGET_OBJECTS:portable_toml>)
add_dependencies(worldc_portable worldc)
target_link_libraries(worldc_portable PRIVATE
  -Wl,--start-group ${layers} -Wl,--end-group ${archives}
  capnp kj draco icuuc png tree-sitter turbojpeg z zstd)
# gold merges the many templates that compile to the same code.
target_link_options(worldc_portable PRIVATE
  -static -fuse-ld=gold LINKER:--gc-sections,--icf=safe,-Map=${work}/worldc.map)
# TurboJPEG is one object, which would bring in 300 kB of an encoder that worldc never calls.
foreach(encoder jpeg_start_compress jinit_compress_master jpeg_write_coefficients jpeg_copy_critical_parameters
                jconst_huff_encode_one_block jsimd_huff_encode_one_block_sse2)
  target_link_options(worldc_portable PRIVATE LINKER:--defsym=${encoder}=abort)
endforeach()
set_target_properties(worldc_portable PROPERTIES
  LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
