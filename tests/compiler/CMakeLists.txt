worldc_add_tests(compiler
  compiler_test.cpp
  edited_text_test.cpp
  files/file_system_test.cpp
  files/resources_test.cpp
  html_guards_test.cpp
  reformatting_test.cpp
  shortcuts_test.cpp
  xml3d_assets_test.cpp
  xml3d_data_test.cpp
  xml3d_files_test.cpp
  xml3d_operators_test.cpp
  xml3d_scene_test.cpp)

add_subdirectory(project)
add_subdirectory(report)
add_subdirectory(tools)
