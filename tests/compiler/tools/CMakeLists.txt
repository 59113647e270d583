worldc_add_tests(tools
  diff_test.cpp
  dump_test.cpp
  preview_test.cpp)
