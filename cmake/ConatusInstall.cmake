# `cmake --install`, and `cpack` for a .deb or, for Windows, a zip.
include(CMakePackageConfigHelpers)

if(WIN32)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
install(TARGETS conatus)
install(TARGETS conatus_library EXPORT conatus)
install(DIRECTORY runtime/include/conatus stdlib/include/conatus embed/include/conatus TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# Only to read: the plan libraries are built in.
install(DIRECTORY agents DESTINATION ${CMAKE_INSTALL_DATADIR}/conatus FILES_MATCHING
        PATTERN *.asl PATTERN *.toml)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/conatus)
install(EXPORT conatus NAMESPACE conatus:: FILE conatus-targets.cmake DESTINATION ${package_folder})
set(packages conatus)
if(TARGET conatus_static)
  list(APPEND packages conatus-static)
  install(TARGETS conatus_static EXPORT conatus_static)
  install(EXPORT conatus_static NAMESPACE conatus:: FILE conatus-static-targets.cmake
          DESTINATION ${package_folder})
endif()
install(FILES cmake/conatus-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(conatus-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/conatus-config-version.cmake DESTINATION ${package_folder})

# Relative to the file itself, so that it is right under any --prefix.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig OUTPUT_VARIABLE to_headers)
foreach(name ${packages})
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The conatus project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS default-jdk)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(WIN32)
  include(ConatusZip)
endif()
include(CPack)
