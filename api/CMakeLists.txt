add_library(conatus_api OBJECT)
conatus_target(conatus_api)
target_link_libraries(conatus_api PUBLIC conatus_stdlib conatus_runtime conatus_agents ${CMAKE_DL_LIBS})
# Plugins call the interface in whichever program loads them; nothing else is exported.
target_link_options(conatus_api INTERFACE LINKER:--exclude-libs,ALL)

add_library(conatus_library SHARED)
add_library(conatus::conatus ALIAS conatus_library)
target_link_libraries(conatus_library PRIVATE conatus_api)
target_include_directories(conatus_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(conatus_library INTERFACE cxx_std_20)
# It stays loaded, since its threads and its table of names last as long as the process.
target_link_options(conatus_library PRIVATE LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(conatus_library PROPERTIES
  OUTPUT_NAME conatus EXPORT_NAME conatus
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
