# These two are for a program alone. Sanitizers bring their own operator new.
set(allocation ${CMAKE_CURRENT_SOURCE_DIR}/main/allocation.cpp)
set(program ${CMAKE_CURRENT_SOURCE_DIR}/main/program.cpp)
set_source_files_properties(${allocation} ${program} PROPERTIES UNITY_GROUP program)
if(SKBUILD)
  set_source_files_properties(${allocation} ${program} PROPERTIES HEADER_FILE_ONLY ON)
elseif(CONATUS_SANITIZE)
  set_source_files_properties(${allocation} PROPERTIES HEADER_FILE_ONLY ON)
endif()

# Only the command chooses an allocator; a host keeps its own. Sanitizers bring theirs.
if(NOT CONATUS_SANITIZE AND NOT SKBUILD)
  find_package(mimalloc REQUIRED)
  target_link_libraries(conatus PRIVATE mimalloc)
endif()

# Each shared library adds to the time to start, and Abseil is dozens. So the archives beside them
# go first, which leaves the shared ones unneeded.
set(libraries ${ANTLR4_LIBRARY})
get_directory_property(imported DIRECTORY ${PROJECT_SOURCE_DIR} IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^absl::")
foreach(target ${imported})
  get_target_property(location ${target} IMPORTED_LOCATION_NONE)
  list(APPEND libraries ${location})
endforeach()
list(TRANSFORM libraries REPLACE "[.]so[.0-9]*$" ".a")
set(archives "")
foreach(archive ${libraries})
  if(EXISTS ${archive} AND NOT SKBUILD)
    list(APPEND archives ${archive})
  endif()
endforeach()
target_link_options(conatus PRIVATE LINKER:--as-needed)
target_link_libraries(conatus PRIVATE conatus_embed conatus_viewer conatus_stdlib conatus_runtime
                      conatus_grammar -Wl,--start-group ${archives} -Wl,--end-group CLI11::CLI11
                      nlohmann_json::nlohmann_json)
set_target_properties(conatus PROPERTIES ENABLE_EXPORTS ON)
