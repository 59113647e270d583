worldc_add_tests(format
  dump_test.cpp
  files_test.cpp
  geometry_test.cpp
  model_test.cpp
  text_test.cpp
  world_file_test.cpp)
target_link_libraries(format_tests PRIVATE worldc::inspect)
