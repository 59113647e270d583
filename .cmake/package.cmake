# find_package(worldc) gives the libraries worldc::runtime and worldc::c, the program worldc::worldc and the function
# worldc_add_world. With `COMPONENTS tool` it gives the last two, and needs no other library.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/worldc)

install(TARGETS worldc_c worldc_format worldc_runtime EXPORT worldcTargets
        ARCHIVE COMPONENT library
        LIBRARY COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT worldcTargets NAMESPACE worldc:: DESTINATION ${package_folder} COMPONENT library)

if(NOT WORLDC_RUNTIME_ONLY)
  include(${CMAKE_CURRENT_LIST_DIR}/worldcFunctions.cmake)
  install(EXPORT worldcTool NAMESPACE worldc:: DESTINATION ${package_folder})
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/worldcFunctions.cmake DESTINATION ${package_folder})
endif()

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/worldc)
install(DIRECTORY runtime DESTINATION ${headers} COMPONENT library FILES_MATCHING PATTERN *.h)
install(DIRECTORY format/behaviours format/model format/support DESTINATION ${headers}/format
        COMPONENT library FILES_MATCHING PATTERN *.h)
install(FILES format/limits.h DESTINATION ${headers}/format COMPONENT library)
install(FILES format/file/world_file.h DESTINATION ${headers}/format/file COMPONENT library)

file(CONFIGURE OUTPUT worldcConfig.cmake @ONLY CONTENT [[
include("${CMAKE_CURRENT_LIST_DIR}/worldcTool.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/worldcFunctions.cmake" OPTIONAL)
if(worldc_FIND_COMPONENTS STREQUAL "tool")
  return()
endif()
include(CMakeFindDependencyMacro)
enable_language(C) # Cap'n Proto's package file probes with the C compiler.
find_dependency(CapnProto CONFIG)
find_dependency(fmt)
find_dependency(Threads)
find_dependency(zstd CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/worldcTargets.cmake")
]])
write_basic_package_version_file(worldcConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/worldcConfig.cmake ${PROJECT_BINARY_DIR}/worldcConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
