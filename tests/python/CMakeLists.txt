if(NOT TARGET python_core)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME python.${name} COMMAND ${PROJECT_BINARY_DIR}/python/python -B -m pytest -q
                                       -p no:cacheprovider ${suite})
  set_tests_properties(python.${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT CONATUS=$<TARGET_FILE:conatus>)
  if(name MATCHES "^test_full_")
    set_tests_properties(python.${name} PROPERTIES LABELS slow)
  endif()
endforeach()
