find_package(CapnProto CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_path(FAST_FLOAT_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

add_library(worldc_capnp_library INTERFACE)
target_link_libraries(worldc_capnp_library INTERFACE CapnProto::capnp)
if(CapnProto_VERSION VERSION_LESS 0.10)
  target_compile_options(worldc_capnp_library INTERFACE
    -include ${CMAKE_CURRENT_SOURCE_DIR}/file/capnp_compatibility.h)
endif()

capnp_generate_cpp(schema_source schema_header world.capnp)
add_custom_target(worldc_capnp DEPENDS ${schema_header})
set_source_files_properties(${schema_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -w)

worldc_add_layer(format
  ${schema_source}
  file/array_filter.cpp
  file/array_sections.cpp
  file/column_buffer.cpp
  file/column_codecs.cpp
  file/column_tree.cpp
  file/columnar_scene.cpp
  file/columns.cpp
  file/container.cpp
  file/decimals.cpp
  file/entity_columns.cpp
  file/invariants.cpp
  file/scene_reader.cpp
  file/scene_schema.cpp
  file/scene_writer.cpp
  file/stored_assets.cpp
  file/world_file.cpp
  model/array.cpp
  model/derived_ids.cpp
  model/drawing.cpp
  model/entity.cpp
  model/entity_table.cpp
  model/geometry.cpp
  model/kinds.cpp
  model/library.cpp
  model/paths.cpp
  model/placement.cpp
  model/terrain.cpp
  model/values.cpp
  model/world.cpp
  model/world_view.cpp
  support/csv.cpp
  support/deep_stack.cpp
  support/digest.cpp
  support/files.cpp
  support/large_buffers.cpp
  support/numbers.cpp
  support/parallel.cpp
  support/temporary_file.cpp
  support/text.cpp
  support/url.cpp)
add_dependencies(worldc_format worldc_capnp)
target_include_directories(worldc_format SYSTEM PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR} ${FAST_FLOAT_INCLUDE_DIR} ${UTF8CPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(worldc_format PRIVATE
  $<BUILD_INTERFACE:worldc_capnp_library> CapnProto::capnp fmt::fmt Threads::Threads zstd::libzstd_shared)

install(FILES world.capnp DESTINATION ${CMAKE_INSTALL_DATADIR}/worldc)

add_subdirectory(behaviours)
