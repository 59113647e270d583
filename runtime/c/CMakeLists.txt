add_library(worldc_c SHARED worldc.cpp)
add_library(worldc::c ALIAS worldc_c)
target_link_libraries(worldc_c PRIVATE worldc::runtime)
target_include_directories(worldc_c INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/worldc_runtime>)
worldc_strict_warnings(worldc_c)
# Only the C functions are exported, so a host may have other versions of what is inside.
target_link_options(worldc_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(worldc_c PROPERTIES
  EXPORT_NAME c OUTPUT_NAME worldc SOVERSION 1 UNITY_BUILD OFF
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
