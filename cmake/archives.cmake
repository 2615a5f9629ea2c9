# `cpack` in the build directory makes a tarball, and on Debian and Ubuntu a .deb.
set(CPACK_GENERATOR TGZ)
find_program(TRACEUR_SHLIBDEPS dpkg-shlibdeps)
if(TRACEUR_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Traceur authors")
set(CPACK_PACKAGE_DESCRIPTION "The traceur program, and the libraries and headers to link into a game.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/[.]cache/" "/build/")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# To link the core and the mesh back end; to draw with no GPU; and to link the other parts.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libglm-dev, libexpected-dev, libhwy-dev, librecast-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl-mesa0, libgl1-mesa-dri, libglx-mesa0, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libassimp-dev, libbullet-dev, libdraco-dev, libfmt-dev, libglu1-mesa-dev, libmeshoptimizer-dev, libpugixml-dev, \
libstb-dev, libtbb-dev, libtinyobjloader-dev, libtomlplusplus-dev, zlib1g-dev")
include(CPack)
