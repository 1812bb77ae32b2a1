# The library and its headers, with what find_package and pkg-config need to find them.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/collide)
install(TARGETS collide EXPORT collide-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY libcollide/include/collide TYPE INCLUDE)
install(EXPORT collide-targets NAMESPACE collide:: DESTINATION ${package_dir})
write_basic_package_version_file(collide-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/collide-config.cmake
              ${PROJECT_BINARY_DIR}/collide-config-version.cmake DESTINATION ${package_dir})

# A relative path stays right under `cmake --install --prefix`, and when the tree is moved.
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/collide.pc.in collide.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/collide.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
