if(NOT CONATUS_VIEWER)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME browser.${name} COMMAND ${NODE} --test ${suite})
  set_tests_properties(browser.${name} PROPERTIES ENVIRONMENT CONATUS=$<TARGET_FILE:conatus>
                                                  TIMEOUT 600)
  if(name MATCHES "^full_")
    set_tests_properties(browser.${name} PROPERTIES LABELS slow)
  endif()
endforeach()
