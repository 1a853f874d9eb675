# The plan libraries' own tests, in AgentSpeak. The time limit allows for a sanitizer's build.
foreach(library contract_net conversation navigation posture seating social task)
  set(command conatus test ${CMAKE_CURRENT_SOURCE_DIR}/${library} --time-limit 2m)
  add_test(NAME libraries.${library} COMMAND ${command} --seeds 1:5)
  add_test(NAME libraries.full_${library} COMMAND ${command} --seeds 6:50)
  set_tests_properties(libraries.full_${library} PROPERTIES LABELS slow)
endforeach()
