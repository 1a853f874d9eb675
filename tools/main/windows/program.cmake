target_link_libraries(conatus_command PRIVATE conatus_stdlib CLI11::CLI11 nlohmann_json::nlohmann_json)
target_include_directories(conatus_command PRIVATE ${CONATUS_HEADERS})

conatus_target(conatus main/program.cpp)
target_link_libraries(conatus PRIVATE conatus_library)
if(MSVC)
  target_sources(conatus PRIVATE main/windows/conatus.manifest)
else()
  enable_language(RC)
  target_sources(conatus PRIVATE main/windows/conatus.rc)
  set_source_files_properties(main/windows/conatus.rc PROPERTIES OBJECT_DEPENDS
                              ${CMAKE_CURRENT_LIST_DIR}/conatus.manifest)
endif()
