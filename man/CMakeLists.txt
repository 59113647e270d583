find_program(LOWDOWN lowdown)
if(NOT LOWDOWN)
  message(WARNING "lowdown was not found, so the man pages are not built")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.md)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM LAST_ONLY page)
  cmake_path(GET page STEM LAST_ONLY title)
  string(REGEX MATCH "[0-9]$" section ${page})
  add_custom_command(
    OUTPUT ${page}
    COMMAND ${LOWDOWN} -s -Tman --out-no-smarty -M title=${title} -M section=${section}
            -M "source=worldc ${PROJECT_VERSION}" -o ${page} ${source}
    DEPENDS ${source}
    VERBATIM)
  list(APPEND pages ${page})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
endforeach()
add_custom_target(man ALL DEPENDS ${pages})
