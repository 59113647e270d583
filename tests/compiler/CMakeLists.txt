worldc_add_tests(compiler
  compiler_test.cpp
  resources_test.cpp
  xml3d_assets_test.cpp
  xml3d_data_test.cpp
  xml3d_files_test.cpp
  xml3d_operators_test.cpp
  xml3d_scene_test.cpp)
