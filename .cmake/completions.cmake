# The binary writes its own completions, so they cannot drift from its flags.

function(worldc_install_completions shell destination)
  cmake_path(GET destination FILENAME name)
  cmake_path(GET destination PARENT_PATH folder)
  set(script ${PROJECT_BINARY_DIR}/completions.${shell})
  add_custom_command(OUTPUT ${script} COMMAND worldc completions ${shell} > ${script} DEPENDS worldc VERBATIM)
  add_custom_target(${shell}_completions ALL DEPENDS ${script})
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} RENAME ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  worldc_install_completions(bash bash-completion/completions/worldc)
  worldc_install_completions(fish fish/vendor_completions.d/worldc.fish)
  # Debian's zsh looks in the first below /usr, and in the second below /usr/local.
  worldc_install_completions(zsh zsh/vendor-completions/_worldc)
  install(FILES ${PROJECT_BINARY_DIR}/completions.zsh
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _worldc)
endif()
