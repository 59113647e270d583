set(tables ${PROJECT_BINARY_DIR}/validator/world_api.inc)
set(declarations ${PROJECT_BINARY_DIR}/world-api.d.ts)
add_custom_command(OUTPUT ${tables} ${declarations}
  COMMAND Python3::Interpreter generate_api.py world_api.txt ${tables} ${declarations}
  DEPENDS generate_api.py world_api.txt
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Deriving the tables and declarations of the World API")
add_custom_target(worldc_world_api DEPENDS ${tables} ${declarations})
add_dependencies(worldc_grammars worldc_world_api)
install(FILES ${declarations} DESTINATION ${CMAKE_INSTALL_DATADIR}/worldc)

target_sources(worldc_validator PRIVATE
  api.cpp
  api_rules.cpp
  argument_rules.cpp
  calls.cpp
  check.cpp
  comments.cpp
  dead_code.cpp
  entity_tags.cpp
  evaluator.cpp
  globals.cpp
  handlers.cpp
  name_rules.cpp
  program.cpp
  unit.cpp
  unit_rules.cpp)
