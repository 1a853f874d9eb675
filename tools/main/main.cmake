# Sanitizers bring their own operator new.
if(CONATUS_SANITIZE)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/allocation.cpp
                              PROPERTIES HEADER_FILE_ONLY ON)
endif()
