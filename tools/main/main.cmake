# These two are for a program alone. Sanitizers bring their own operator new.
set(allocation ${CMAKE_CURRENT_LIST_DIR}/allocation.cpp)
set(program ${CMAKE_CURRENT_LIST_DIR}/program.cpp)
set_source_files_properties(${allocation} ${program} PROPERTIES UNITY_GROUP program)
if(SKBUILD)
  set_source_files_properties(${allocation} ${program} PROPERTIES HEADER_FILE_ONLY ON)
elseif(CONATUS_SANITIZE)
  set_source_files_properties(${allocation} PROPERTIES HEADER_FILE_ONLY ON)
endif()
