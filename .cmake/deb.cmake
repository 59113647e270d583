# `cpack` in the build folder makes a Debian package of all that `cmake --install` installs.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The worldc authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks, repairs, bakes, compares and simulates worlds in VEML and XML3D.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a program that links worldc::runtime needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "capnproto, cmake, libcapnp-dev, libfmt-dev, libzstd-dev")

# Only a package gets the notices, since they are gathered from Debian's own.
set(CPACK_WORLDC_NOTICES ${PROJECT_SOURCE_DIR}/.packaging/notices.sh ${PROJECT_BINARY_DIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/deb_notices.cmake)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY samples DESTINATION ${CMAKE_INSTALL_DATADIR}/worldc)

include(CPack)
