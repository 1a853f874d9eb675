find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_executable(unit_tests)
conatus_target(unit_tests)
target_link_libraries(unit_tests PRIVATE conatus::conatus GTest::gmock_main)
target_compile_options(unit_tests PRIVATE -O0)
include(GoogleTest)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120)

foreach(clock real virtual)
  add_test(NAME conformance.${clock}
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/conformance/run.py
                   $<TARGET_FILE:conatus> --clock ${clock} --diff)
endforeach()

file(GLOB suites CONFIGURE_DEPENDS end_to_end/test_*.py)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME end_to_end.${name} COMMAND Python3::Interpreter -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/end_to_end)
  set_tests_properties(end_to_end.${name} PROPERTIES ENVIRONMENT CONATUS=$<TARGET_FILE:conatus>)
endforeach()
# These measure the process's memory, which sanitizers distort, or are too slow under them.
set_tests_properties(end_to_end.test_benchmarks end_to_end.test_memory PROPERTIES LABELS optimised)
set_tests_properties(end_to_end.test_million_agents PROPERTIES LABELS slow)
