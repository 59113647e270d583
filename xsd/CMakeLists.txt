find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(sources sim.xsd veml.xsd xml3d.xsd)
set(plain ${PROJECT_BINARY_DIR}/schemas)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_schemas.inc)
set(documentation ${CMAKE_CURRENT_BINARY_DIR}/schema_documentation.inc)

add_custom_command(
  OUTPUT ${embedded} ${documentation}
  COMMAND Python3::Interpreter -B generate.py --plain ${plain} --embedded ${embedded}
          --documentation ${documentation} ${sources}
  DEPENDS documentation.py generate.py ${sources}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Deriving a schema for each version")

add_library(worldc_xsd INTERFACE ${embedded})
target_include_directories(worldc_xsd SYSTEM INTERFACE ${CMAKE_CURRENT_BINARY_DIR})

install(DIRECTORY ${plain}/ DESTINATION ${CMAKE_INSTALL_DATADIR}/worldc/xsd)
