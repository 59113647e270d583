find_package(tomlplusplus 3 REQUIRED)

worldc_add_layer(project
  config.cpp
  option_values.cpp
  projects.cpp
  settings_file.cpp
  source_list.cpp
  starter.cpp)
worldc_favour_build_time(worldc_project)
target_link_libraries(worldc_project PUBLIC worldc::compiler PRIVATE fmt::fmt tomlplusplus::tomlplusplus)

# The JSON schema of worldc.toml lists every code.
set(table ${PROJECT_SOURCE_DIR}/validator/diagnostics/codes.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${table})
file(READ ${table} codes)
string(REGEX MATCHALL "\nWORLDC_CODE\\([A-Za-z0-9]+, \"[a-z0-9-]+\"" codes "${codes}")
list(TRANSFORM codes REPLACE "^[^\"]+" "")
list(JOIN codes ", " codes)
configure_file(worldc.schema.json.in ${PROJECT_BINARY_DIR}/worldc.schema.json @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/worldc.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/worldc)
