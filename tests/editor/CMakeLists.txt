# The viewer's build installs the npm packages that these use.
if(NOT CONATUS_VIEWER)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.test.js)
foreach(suite ${suites})
  cmake_path(GET suite STEM name)
  add_test(NAME editor.${name} COMMAND ${NODE} --test ${suite})
  set_tests_properties(editor.${name} PROPERTIES ENVIRONMENT CONATUS=$<TARGET_FILE:conatus>
                                                 TIMEOUT 600)
endforeach()
