worldc_add_tests(validator
  diagnostics_test.cpp
  terrain_test.cpp
  veml_rules_test.cpp
  veml_structure_test.cpp
  xml3d_syntax_test.cpp
  xml_test.cpp)
add_subdirectory(sim)
