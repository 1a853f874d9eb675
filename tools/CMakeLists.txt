find_package(CLI11 REQUIRED)

# A Python wheel has one library, with both the interface and the command. It takes the shared
# library's name, so that a plugin which links to that finds it loaded.
if(SKBUILD)
  add_library(conatus SHARED)
  target_link_options(conatus PRIVATE LINKER:-z,nodelete)
  set_target_properties(conatus PROPERTIES SUFFIX .so.${PROJECT_VERSION_MAJOR}
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
else()
  add_executable(conatus)
endif()
# The same objects do for both.
set_target_properties(conatus PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(conatus PRIVATE -fPIC)
target_link_options(conatus PRIVATE $<$<NOT:$<BOOL:${SKBUILD}>>:-pie>)
conatus_target(conatus */*.cpp)
target_compile_definitions(conatus PRIVATE CONATUS_VERSION="${PROJECT_VERSION}")

# Only the command chooses an allocator; a host keeps its own. Sanitizers bring theirs.
if(NOT CONATUS_SANITIZE AND NOT SKBUILD)
  find_package(mimalloc REQUIRED)
  target_link_libraries(conatus PRIVATE mimalloc)
endif()

# Each shared library adds to the time to start, and Abseil is dozens. So the archives beside them
# go first, which leaves the shared ones unneeded.
set(libraries ${ANTLR4_LIBRARY})
get_directory_property(imported DIRECTORY ${PROJECT_SOURCE_DIR} IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^absl::")
foreach(target ${imported})
  get_target_property(location ${target} IMPORTED_LOCATION_NONE)
  list(APPEND libraries ${location})
endforeach()
list(TRANSFORM libraries REPLACE "[.]so[.0-9]*$" ".a")
set(archives "")
foreach(archive ${libraries})
  if(EXISTS ${archive} AND NOT SKBUILD)
    list(APPEND archives ${archive})
  endif()
endforeach()
target_link_options(conatus PRIVATE LINKER:--as-needed)
target_link_libraries(conatus PRIVATE conatus_embed conatus_stdlib conatus_runtime conatus_grammar
                      -Wl,--start-group ${archives} -Wl,--end-group CLI11::CLI11
                      nlohmann_json::nlohmann_json)
set_target_properties(conatus PROPERTIES ENABLE_EXPORTS ON)
target_include_directories(conatus PRIVATE ${PROJECT_BINARY_DIR})

# A module finds the interface in the program that loads it. In a wheel that is Python, which has none.
function(conatus_uses_module name)
  if(SKBUILD)
    target_link_libraries(${name} PRIVATE conatus)
    set_target_properties(${name} PROPERTIES INSTALL_RPATH $ORIGIN/..)
  else()
    add_dependencies(conatus ${name})
  endif()
endfunction()

# A part of the command that load_module() loads, made of the sources in `folder`.
function(conatus_module name folder)
  add_library(${name} MODULE)
  conatus_target(${name} ${folder}/*.cpp)
  set_target_properties(${name} PROPERTIES PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/conatus)
  conatus_uses_module(${name})
  install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/conatus)
endfunction()

# What else a tool needs.
file(GLOB needs CONFIGURE_DEPENDS */*.cmake)
foreach(need ${needs})
  include(${need})
endforeach()
