# The Python package, and the module that loads a project's Python plugins. A wheel holds both;
# any other build leaves them in lib/conatus, for its own command and its tests.
set(components Interpreter Development.Module)
if(NOT SKBUILD)
  list(APPEND components Development.Embed)
endif()
find_package(Python 3.10 QUIET COMPONENTS ${components})
if(Python_FOUND)
  execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir ERROR_QUIET
                  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_package(nanobind 2.4 QUIET CONFIG)
endif()
if(NOT nanobind_FOUND)
  set(problem "There is no Python 3.10 or later with its headers and nanobind")
  if(SKBUILD)
    message(FATAL_ERROR "${problem}. On Debian and Ubuntu, install python3-dev")
  endif()
  message(STATUS "${problem}, so projects with Python plugins will not run")
  return()
endif()

set(modules ${PROJECT_BINARY_DIR}/lib/conatus)
set(package ${modules}/python/conatus)

nanobind_add_module(python_core NOMINSIZE NB_SUPPRESS_WARNINGS)
set_target_properties(nanobind-static PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
conatus_target(python_core native/*.cpp)
target_include_directories(python_core PRIVATE ${CONATUS_HEADERS})
target_compile_definitions(python_core PRIVATE CONATUS_VERSION="${PROJECT_VERSION}")
set_target_properties(python_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

add_library(python_loader MODULE)
conatus_target(python_loader loader/*.cpp)
set_source_files_properties(loader/loader.cpp PROPERTIES COMPILE_DEFINITIONS
  "CONATUS_PYTHON_PROGRAM=\"${Python_EXECUTABLE}\";CONATUS_PYTHON_PATH=\"${modules}/python\"")
set_target_properties(python_loader PROPERTIES PREFIX "" OUTPUT_NAME python
                      LIBRARY_OUTPUT_DIRECTORY ${modules})
conatus_uses_module(python_loader)

if(SKBUILD)
  target_link_libraries(python_core PRIVATE conatus)
  target_link_libraries(python_loader PRIVATE Python::Module)
  set_target_properties(python_core PROPERTIES INSTALL_RPATH $ORIGIN/lib)
  install(TARGETS python_core DESTINATION .)
  install(TARGETS conatus DESTINATION lib)
  install(TARGETS python_loader DESTINATION lib/conatus)
  # Only to read: the plan libraries are built in.
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/agents DESTINATION . FILES_MATCHING
          PATTERN *.asl PATTERN *.toml)
  return()
endif()

target_link_libraries(python_core PRIVATE conatus::conatus)
target_link_libraries(python_loader PRIVATE Python::Python ${CMAKE_DL_LIBS})
add_dependencies(conatus python_core)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/conatus conatus/*.py*
     conatus/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/conatus/${source} ${package}/${source} SYMBOLIC)
endforeach()

# A Python that finds the package.
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/python/python CONTENT "#!/bin/sh
PYTHONPATH=\"${modules}/python\${PYTHONPATH:+:$PYTHONPATH}\" exec '${Python_EXECUTABLE}' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
     WORLD_EXECUTE)
