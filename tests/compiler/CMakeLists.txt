worldc_add_tests(compiler
  compiler_test.cpp
  resources_test.cpp)
