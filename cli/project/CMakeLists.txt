find_package(tomlplusplus 3 REQUIRED)

target_sources(worldc_cli PRIVATE config.cpp glob.cpp projects.cpp settings_file.cpp source_list.cpp)
target_link_libraries(worldc_cli PRIVATE tomlplusplus::tomlplusplus)
