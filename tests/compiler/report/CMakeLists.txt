worldc_add_tests(report
  report_test.cpp)
