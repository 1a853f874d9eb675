find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

function(conatus_tests target library)
  add_executable(${target})
  conatus_target(${target})
  target_link_libraries(${target} PRIVATE ${library} GTest::gmock_main)
  target_compile_options(${target} PRIVATE -O0)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

# The formatter without its command, for the tests that call it directly.
file(GLOB CONATUS_FORMATTER CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/format/*.cpp
     ${PROJECT_SOURCE_DIR}/tools/check/syntax_only.cpp)
list(FILTER CONATUS_FORMATTER EXCLUDE REGEX "_command[.]cpp$")

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

foreach(clock real virtual)
  add_test(NAME conformance.${clock}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run.py
                   $<TARGET_FILE:conatus> --clock ${clock} --diff)
  if(TARGET java)
    add_test(NAME conformance.java_${clock}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run.py
                     $<TARGET_FILE:conatus> --dir ${CMAKE_CURRENT_SOURCE_DIR}/conformance/java
                     --clock ${clock} --diff)
    set_tests_properties(conformance.java_${clock} PROPERTIES
                         ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache)
  endif()
endforeach()
add_test(NAME conformance.simulated_time
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run.py
                 $<TARGET_FILE:conatus> --dir ${CMAKE_CURRENT_SOURCE_DIR}/conformance/virtual --diff)

foreach(version 1 9999)
  add_library(plugin_${version} MODULE end_to_end/stale_plugin.c)
  set_target_properties(plugin_${version} PROPERTIES C_VISIBILITY_PRESET default)
  target_compile_definitions(plugin_${version} PRIVATE VERSION=${version})
endforeach()
add_library(first_wheel MODULE end_to_end/first_wheel.cpp)
conatus_warnings(first_wheel)
target_link_libraries(first_wheel PRIVATE conatus::conatus)

file(GLOB suites CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME end_to_end.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end)
  set_tests_properties(end_to_end.${name} PROPERTIES ENVIRONMENT
                       "CONATUS=$<TARGET_FILE:conatus>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache")
  if(name MATCHES "^test_full_")
    set_tests_properties(end_to_end.${name} PROPERTIES LABELS slow TIMEOUT 3600)
  endif()
endforeach()
# These measure the process's memory, which sanitizers distort, or link programs without them.
set_tests_properties(end_to_end.test_benchmarks end_to_end.test_memory end_to_end.test_package
                     PROPERTIES LABELS optimised)
# Valgrind cannot run a program that has sanitizers.
set_property(TEST end_to_end.test_full_growth APPEND PROPERTY LABELS optimised)
