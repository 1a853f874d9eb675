find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

add_library(conatus_embed OBJECT)
conatus_target(conatus_embed)
target_link_libraries(conatus_embed PUBLIC conatus_stdlib conatus_runtime conatus_agents ${ZSTD_LIBRARY})
target_include_directories(conatus_embed SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR} ${Boost_INCLUDE_DIRS})
target_link_libraries(conatus_embed INTERFACE $<TARGET_OBJECTS:conatus_engine> TBB::tbb)
target_include_directories(conatus_embed PUBLIC include)
target_link_libraries(conatus_embed PRIVATE nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  return()
endif()

add_library(conatus_library SHARED)
add_library(conatus::conatus ALIAS conatus_library)
target_link_libraries(conatus_library PRIVATE conatus_embed)
target_include_directories(conatus_library INTERFACE
  "$<BUILD_INTERFACE:${CONATUS_HEADERS}>"
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(conatus_library INTERFACE cxx_std_20)
set_target_properties(conatus_library PROPERTIES
  OUTPUT_NAME conatus EXPORT_NAME conatus
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(CONATUS_PLATFORM STREQUAL posix)
  # Plugins call the interface in whichever program loads them; nothing else is exported.
  target_link_options(conatus_embed INTERFACE
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  # It stays loaded, since its threads and its table of names last as long as the process.
  target_link_options(conatus_library PRIVATE LINKER:-z,nodelete)
elseif(WIN32)
  set_target_properties(conatus_library PROPERTIES PREFIX "")
  # The threads of a program that links it get the stack that they have on Linux, and not 1 MB.
  # The package sets this for a host, whose compiler may be another.
  set(stack "$<IF:$<BOOL:${MSVC}>,/STACK:0x800000,--stack=0x800000>")
  target_link_options(conatus_library INTERFACE "$<BUILD_INTERFACE:LINKER:${stack}>")
endif()
