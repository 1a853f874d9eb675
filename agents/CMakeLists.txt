# Builds every plan library, and its data, into the program, so that it works wherever it is installed.
file(GLOB_RECURSE libraries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.asl *.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${libraries})
set(entries "")
foreach(name ${libraries})
  file(READ ${name} text)
  string(APPEND entries "Entry{\"conatus/${name}\", R\"asl(${text})asl\"},\n")
endforeach()
file(CONFIGURE OUTPUT libraries.inc CONTENT "@entries@" @ONLY)

add_library(conatus_agents STATIC)
conatus_target(conatus_agents)
target_include_directories(conatus_agents PRIVATE ${PROJECT_BINARY_DIR})
