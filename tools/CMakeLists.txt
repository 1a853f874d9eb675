find_package(CLI11 REQUIRED)

# `command` is the target that the commands are compiled for.
set(command conatus)
if(SKBUILD)
  # A Python wheel has one library, with both the interface and the command. It takes the shared
  # library's name, so that a plugin which links to that finds it loaded.
  add_library(conatus SHARED)
  target_link_options(conatus PRIVATE LINKER:-z,nodelete)
  set_target_properties(conatus PROPERTIES SUFFIX .so.${PROJECT_VERSION_MAJOR}
                        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
else()
  add_executable(conatus)
endif()
if(WIN32)
  # A plugin names the DLL that it calls, and a process must have one engine. So the commands are
  # in the DLL too, and the program only calls it.
  set(command conatus_command)
  add_library(conatus_command OBJECT)
  target_link_libraries(conatus_library PRIVATE conatus_command)
else()
  # The same objects do for both.
  set_target_properties(conatus PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(conatus PRIVATE -fPIC)
  target_link_options(conatus PRIVATE $<$<NOT:$<BOOL:${SKBUILD}>>:-pie>)
endif()
# The viewer is in the libraries too, so that a host can open it.
file(GLOB of_command CONFIGURE_DEPENDS */*.cpp)
file(GLOB of_viewer CONFIGURE_DEPENDS inspect/*.cpp labs/*.cpp viewer/*.cpp)
list(FILTER of_viewer EXCLUDE REGEX "/view_[a-z]*[.]cpp$")
list(REMOVE_ITEM of_command ${of_viewer})
add_library(conatus_viewer OBJECT)
conatus_target(conatus_viewer ${of_viewer})
target_include_directories(conatus_viewer PRIVATE ${CONATUS_HEADERS} ${PROJECT_BINARY_DIR})
target_link_libraries(conatus_viewer PRIVATE conatus_stdlib nlohmann_json::nlohmann_json)
target_link_libraries(conatus_library PRIVATE conatus_viewer)

if(WIN32)
  list(FILTER of_command EXCLUDE REGEX "/main/(allocation|program)[.]cpp$")
endif()
conatus_target(${command} ${of_command})
target_compile_definitions(${command} PRIVATE CONATUS_VERSION="${PROJECT_VERSION}")
target_include_directories(${command} PRIVATE ${PROJECT_BINARY_DIR})
include(main/${CONATUS_PLATFORM}/program.cmake)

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
