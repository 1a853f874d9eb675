target_link_libraries(conatus_command PRIVATE conatus_stdlib CLI11::CLI11 nlohmann_json::nlohmann_json)
target_include_directories(conatus_command PRIVATE ${CONATUS_HEADERS})

conatus_target(conatus main/program.cpp)
target_link_libraries(conatus PRIVATE conatus_library)
# Every thread gets the stack that it has on Linux, and not one megabyte.
if(MSVC)
  target_sources(conatus PRIVATE main/windows/conatus.manifest)
  target_link_options(conatus PRIVATE /STACK:0x800000)
else()
  enable_language(RC)
  target_sources(conatus PRIVATE main/windows/conatus.rc)
  set_source_files_properties(main/windows/conatus.rc PROPERTIES OBJECT_DEPENDS
                              ${CMAKE_CURRENT_LIST_DIR}/conatus.manifest)
  target_link_options(conatus PRIVATE LINKER:--stack,0x800000)
endif()
