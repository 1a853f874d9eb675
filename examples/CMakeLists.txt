# The examples that have native code. Each uses only the public interface.
add_library(tavern MODULE plugin/tavern.cpp)
add_library(grid MODULE cleaning/grid.cpp)
add_executable(game_loop game_loop/game_loop.cpp)
add_executable(c_host c_host/c_host.c)
foreach(example tavern grid game_loop c_host)
  conatus_warnings(${example})
  target_link_libraries(${example} PRIVATE conatus::conatus)
endforeach()
