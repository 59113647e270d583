# Installs the runtime as a library: find_package(worldc) gives worldc::runtime.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/worldc)

install(TARGETS worldc_format worldc_runtime EXPORT worldcTargets
        ARCHIVE COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT worldcTargets NAMESPACE worldc:: DESTINATION ${package_folder} COMPONENT library)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/worldc)
install(DIRECTORY runtime DESTINATION ${headers} COMPONENT library FILES_MATCHING PATTERN *.h)
install(DIRECTORY format/behaviours format/model format/support DESTINATION ${headers}/format
        COMPONENT library FILES_MATCHING PATTERN *.h)
install(FILES format/limits.h DESTINATION ${headers}/format COMPONENT library)
install(FILES format/file/world_file.h DESTINATION ${headers}/format/file COMPONENT library)

file(CONFIGURE OUTPUT worldcConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
enable_language(C) # Cap'n Proto's package file probes with the C compiler.
find_dependency(CapnProto CONFIG)
find_dependency(fmt)
find_dependency(Threads)
find_dependency(zstd CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/worldcTargets.cmake")
]])
write_basic_package_version_file(worldcConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/worldcConfig.cmake ${PROJECT_BINARY_DIR}/worldcConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
