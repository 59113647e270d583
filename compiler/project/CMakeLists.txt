find_package(tomlplusplus 3 REQUIRED)

worldc_add_layer(project
  config.cpp
  option_values.cpp
  projects.cpp
  settings_file.cpp
  source_list.cpp)
worldc_favour_build_time(worldc_project)
target_link_libraries(worldc_project PUBLIC worldc::compiler PRIVATE fmt::fmt tomlplusplus::tomlplusplus)
