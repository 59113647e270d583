find_package(XercesC 3.2 REQUIRED)

worldc_add_layer(validator
  diagnostics/codes.cpp
  diagnostics/explanations.cpp
  diagnostics/findings.cpp
  diagnostics/line_index.cpp
  diagnostics/policy.cpp
  diagnostics/suppressions.cpp
  language.cpp
  short_numbers.cpp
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
  veml/upgrade.cpp
  veml/value_reader.cpp
  webverse/content_rules.cpp
  webverse/text_rules.cpp
  xml/decode.cpp
  xml/describe_schema.cpp
  xml/extras.cpp
  xml/grammar.cpp
  xml/malformed.cpp
  xml/markup.cpp
  xml/outline.cpp
  xml/owners.cpp
  xml/parse.cpp
  xml/places.cpp
  xml/rewriting.cpp
  xml/schema.cpp
  xml/shares.cpp
  xml/stencil.cpp
  xml/twins.cpp
  xml/violations.cpp
  xml/wording.cpp
  xml/xerces.cpp
  xml/xerces_reader.cpp)
target_include_directories(worldc_validator SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_validator PUBLIC worldc::format PRIVATE fmt::fmt)

add_executable(worldc_compile_schemas xml/compile_schemas.cpp xml/xerces.cpp)
target_include_directories(worldc_compile_schemas SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_compile_schemas PRIVATE worldc_xsd XercesC::XercesC)
worldc_expose_folder(worldc_compile_schemas)
worldc_strict_warnings(worldc_compile_schemas)
add_custom_command(OUTPUT compiled_schemas.inc COMMAND worldc_compile_schemas compiled_schemas.inc
                   DEPENDS worldc_compile_schemas COMMENT "Compiling the schemas")
add_custom_target(worldc_grammars DEPENDS compiled_schemas.inc)
add_dependencies(worldc_validator worldc_grammars)
target_include_directories(worldc_validator SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Calls within a static Xerces are direct, and it need not bring a network stack along.
cmake_path(GET XercesC_LIBRARY_RELEASE PARENT_PATH xerces_folder)
find_library(XERCES_ARCHIVE libxerces-c.a PATHS ${xerces_folder} NO_DEFAULT_PATH)
if(WORLDC_STATIC_XERCES AND XERCES_ARCHIVE)
  find_package(ICU REQUIRED COMPONENTS uc data)
  target_sources(worldc_validator INTERFACE $<TARGET_OBJECTS:worldc_no_network>)
  add_library(worldc_no_network OBJECT xml/no_network.cpp)
  target_include_directories(worldc_no_network SYSTEM PRIVATE ${XercesC_INCLUDE_DIRS})
  target_include_directories(worldc_validator SYSTEM PRIVATE ${XercesC_INCLUDE_DIRS})
  target_link_libraries(worldc_validator PRIVATE ${XERCES_ARCHIVE} ICU::uc ICU::data)
else()
  target_link_libraries(worldc_validator PRIVATE XercesC::XercesC)
endif()

add_subdirectory(sim)
add_subdirectory(xml3d)
