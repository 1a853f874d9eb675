# These need the zip of `./dev windows`, and Wine. `./dev test --full` sees to both.
add_test(NAME windows COMMAND Python3::Interpreter -B -m unittest discover
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(windows PROPERTIES LABELS slow TIMEOUT 3600 ENVIRONMENT
  "CONATUS=$<TARGET_FILE:conatus>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/end_to_end")
