worldc_add_tests(validator
  decimal_test.cpp
  diagnostics_test.cpp
  short_numbers_test.cpp
  syntax/html_parser_test.cpp
  syntax/js_parser_test.cpp
  syntax/xml_parser_test.cpp
  xml3d_syntax_test.cpp)
