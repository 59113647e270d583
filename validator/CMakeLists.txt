find_package(ICU REQUIRED COMPONENTS uc data)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_package(XercesC 3.2 REQUIRED)
find_package(zstd CONFIG REQUIRED)

worldc_add_layer(validator
  diagnostics/codes.cpp
  diagnostics/explanations.cpp
  diagnostics/findings.cpp
  diagnostics/line_index.cpp
  diagnostics/policy.cpp
  diagnostics/suppressions.cpp
  language.cpp
  schema/describe_schema.cpp
  schema/documentation.cpp
  schema/grammar.cpp
  schema/malformed.cpp
  schema/schema.cpp
  schema/shapes.cpp
  schema/validator.cpp
  schema/violations.cpp
  schema/whole_document.cpp
  schema/wording.cpp
  schema/xerces_reader.cpp
  short_numbers.cpp
  syntax/character_references.cpp
  syntax/encoding.cpp
  syntax/html/parser.cpp
  syntax/html/tags.cpp
  syntax/html/tokenizer.cpp
  syntax/parse.cpp
  syntax/places.cpp
  syntax/rewriting.cpp
  syntax/tree.cpp
  syntax/tree_builder.cpp
  syntax/xml/parser.cpp
  syntax/xml/prolog.cpp
  syntax/xml/symbols.cpp
  veml/color.cpp
  veml/document.cpp
  veml/grid.cpp
  veml/grid_rules.cpp
  veml/references.cpp
  veml/root.cpp
  veml/structure.cpp
  veml/terrain.cpp
  veml/transforms.cpp
  veml/value_reader.cpp
  xerces.cpp)
target_include_directories(worldc_validator SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_validator PUBLIC worldc::format PRIVATE fmt::fmt ICU::uc zstd::libzstd_shared)

# Only worldc_portable links this.
add_library(worldc_converter_tables OBJECT EXCLUDE_FROM_ALL syntax/converter_tables.cpp)
target_link_libraries(worldc_converter_tables PRIVATE ICU::uc zstd::libzstd_shared)
worldc_expose_folder(worldc_converter_tables)
worldc_strict_warnings(worldc_converter_tables)

add_executable(worldc_compile_schemas schema/compile_schemas.cpp xerces.cpp)
target_include_directories(worldc_compile_schemas SYSTEM PRIVATE ${UTF8CPP_INCLUDE_DIR})
target_link_libraries(worldc_compile_schemas PRIVATE worldc_xsd XercesC::XercesC zstd::libzstd_shared)
worldc_expose_folder(worldc_compile_schemas)
worldc_strict_warnings(worldc_compile_schemas)
add_custom_command(OUTPUT compiled_schemas.inc COMMAND worldc_compile_schemas compiled_schemas.inc
                   DEPENDS worldc_compile_schemas COMMENT "Compiling the schemas")
add_custom_command(OUTPUT html_characters.inc DEPENDS syntax/html/characters.py
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/syntax/html/characters.py html_characters.inc)
add_custom_target(worldc_grammars DEPENDS compiled_schemas.inc html_characters.inc)
add_dependencies(worldc_validator worldc_grammars)
target_include_directories(worldc_validator SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR}/xsd)

# Calls within a static Xerces are direct, and it need not bring a network stack along.
cmake_path(GET XercesC_LIBRARY_RELEASE PARENT_PATH xerces_folder)
find_library(XERCES_ARCHIVE libxerces-c.a PATHS ${xerces_folder} NO_DEFAULT_PATH)
if(WORLDC_STATIC_XERCES AND XERCES_ARCHIVE)
  target_sources(worldc_validator INTERFACE $<TARGET_OBJECTS:worldc_no_network>)
  add_library(worldc_no_network OBJECT schema/no_network.cpp)
  target_include_directories(worldc_no_network SYSTEM PRIVATE ${XercesC_INCLUDE_DIRS})
  target_include_directories(worldc_validator SYSTEM PRIVATE ${XercesC_INCLUDE_DIRS})
  target_link_libraries(worldc_validator PRIVATE ${XERCES_ARCHIVE} ICU::uc ICU::data)
else()
  target_link_libraries(worldc_validator PRIVATE XercesC::XercesC)
endif()

add_subdirectory(css)
add_subdirectory(script)
add_subdirectory(sim)
add_subdirectory(syntax/js)
add_subdirectory(webverse)
add_subdirectory(xml3d)
