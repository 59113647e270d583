find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET GLOBAL sleef)

target_sources(worldc_validator PRIVATE
  css_transform.cpp
  document.cpp
  element_reader.cpp
  expressions.cpp
  json_document.cpp
  matrices.cpp
  node_reader.cpp
  number_list.cpp
  page.cpp
  structure.cpp
  style.cpp
  token.cpp
  value_elements.cpp
  version4_rules.cpp)
target_link_libraries(worldc_validator PRIVATE nlohmann_json::nlohmann_json PkgConfig::SLEEF)
