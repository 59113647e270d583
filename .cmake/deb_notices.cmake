# cpack runs this once it has staged the files of the package.
execute_process(
  COMMAND ${CPACK_WORLDC_NOTICES}
  OUTPUT_FILE ${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/worldc/third-party-notices.txt
  COMMAND_ERROR_IS_FATAL ANY)
