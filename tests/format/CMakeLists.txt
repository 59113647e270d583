worldc_add_tests(format
  array_filter_test.cpp
  diff_test.cpp
  dump_test.cpp
  files_test.cpp
  geometry_test.cpp
  model_test.cpp
  preview_test.cpp
  text_test.cpp
  world_file_test.cpp)
target_link_libraries(format_tests PRIVATE worldc::inspect worldc_capnp_library)
