# In a library of its own, so that a change to the page compiles nothing else.
add_library(conatus_page STATIC ${CMAKE_CURRENT_BINARY_DIR}/page.inc)
conatus_target(conatus_page viewer/page/*.cpp)
target_include_directories(conatus_page PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(conatus_viewer PRIVATE conatus_page)
if(NOT CONATUS_VIEWER)
  file(CONFIGURE OUTPUT page.inc CONTENT "\"\"\n")
  return()
endif()

find_program(NPM npm REQUIRED)
find_program(NODE node REQUIRED)
set(packages ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(OUTPUT ${packages} COMMAND ${NPM} ci --silent --no-audit --no-fund
                   COMMAND ${CMAKE_COMMAND} -E touch ${packages}
                   DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
                   WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Installing npm packages")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS viewer/page/*)
add_custom_command(OUTPUT page.inc
                   COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/viewer/page/bundle.js page.inc
                   DEPENDS ${packages} ${page_sources} COMMENT "Bundling the viewer's page")

conatus_module(http viewer/http)
add_dependencies(conatus_library http)
if(WIN32)
  find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
  target_include_directories(http SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
  target_link_libraries(http PRIVATE ws2_32 Threads::Threads)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
  target_link_libraries(http PRIVATE PkgConfig::HTTPLIB Threads::Threads)
endif()
