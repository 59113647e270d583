worldc_add_tests(project
  option_values_test.cpp)
