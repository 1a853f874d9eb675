# What a game needs of the interface, in C++ and in C.
conatus_tests(game_tests conatus::conatus)
target_compile_definitions(game_tests PRIVATE EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

add_executable(overruns_benchmark ../bench/guards/overruns.c)
conatus_warnings(overruns_benchmark)
target_link_libraries(overruns_benchmark PRIVATE conatus::conatus)

# It counts the calls of malloc, which a sanitizer replaces too.
find_package(Lua 5.4 QUIET)
if(LUA_FOUND AND NOT CONATUS_SANITIZE)
  add_executable(guards_benchmark ../bench/guards/guards.c)
  conatus_warnings(guards_benchmark)
  target_include_directories(guards_benchmark SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
  target_link_libraries(guards_benchmark PRIVATE conatus::conatus ${LUA_LIBRARIES})
endif()
