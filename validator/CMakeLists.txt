find_package(XercesC 3.2 REQUIRED)

worldc_add_layer(validator
  diagnostics/codes.cpp
  diagnostics/findings.cpp
  diagnostics/line_index.cpp
  diagnostics/policy.cpp
  language.cpp
  veml/color.cpp
  veml/document.cpp
  veml/entities.cpp
  veml/environment.cpp
  veml/grid.cpp
  veml/grid_rules.cpp
  veml/kinds.cpp
  veml/metadata.cpp
  veml/references.cpp
  veml/root.cpp
  veml/structure.cpp
  veml/terrain.cpp
  veml/transforms.cpp
  veml/value_reader.cpp
  xml/decode.cpp
  xml/describe_schema.cpp
  xml/extras.cpp
  xml/grammar.cpp
  xml/malformed.cpp
  xml/markup.cpp
  xml/outline.cpp
  xml/parse.cpp
  xml/places.cpp
  xml/schema.cpp
  xml/shares.cpp
  xml/violations.cpp
  xml/wording.cpp
  xml/xerces.cpp
  xml/xerces_reader.cpp)
target_include_directories(worldc_validator SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_validator PUBLIC worldc::format PRIVATE fmt::fmt worldc_xsd XercesC::XercesC)

add_subdirectory(sim)
add_subdirectory(xml3d)
