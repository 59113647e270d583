worldc_add_tests(format
  array_filter_test.cpp
  columnar_scene_test.cpp
  files_test.cpp
  geometry_test.cpp
  model_test.cpp
  text_test.cpp
  world_file_test.cpp)
target_link_libraries(format_tests PRIVATE worldc::tools worldc_capnp_library)
