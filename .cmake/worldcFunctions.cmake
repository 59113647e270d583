# worldc_add_world(NAME SOURCE FILE [OUTPUT FILE] [EMBED] [BUDGET WHAT=MOST...] [OPTIONS FLAG...])
# bakes a world as part of the default build, and again whenever a file that it was made from
# changes. worldc-build(1) has the details.
function(worldc_add_world name)
  cmake_parse_arguments(PARSE_ARGV 1 world "EMBED" "SOURCE;OUTPUT" "BUDGET;OPTIONS")
  if(NOT DEFINED world_SOURCE OR DEFINED world_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: worldc_add_world(NAME SOURCE FILE [OUTPUT FILE] [EMBED] "
                        "[BUDGET WHAT=MOST...] [OPTIONS FLAG...])")
  endif()
  if(NOT DEFINED world_OUTPUT)
    set(world_OUTPUT ${name}.world)
  endif()
  cmake_path(ABSOLUTE_PATH world_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  cmake_path(ABSOLUTE_PATH world_SOURCE NORMALIZE)
  cmake_path(GET world_OUTPUT PARENT_PATH folder)
  list(TRANSFORM world_BUDGET PREPEND --budget=)
  if(world_EMBED)
    list(APPEND world_OPTIONS --embed)
  endif()

  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.world.d")
  add_custom_command(
    OUTPUT "${world_OUTPUT}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND worldc::worldc build "${world_SOURCE}" -o "${world_OUTPUT}" --depfile "${depfile}"
            ${world_BUDGET} ${world_OPTIONS}
    DEPENDS worldc::worldc
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Baking ${name}"
    VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${world_OUTPUT}")
endfunction()
