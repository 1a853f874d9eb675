find_package(CLI11 REQUIRED)

add_executable(conatus)
conatus_target(conatus)
target_compile_definitions(conatus PRIVATE CONATUS_VERSION="${PROJECT_VERSION}")

# Only the command chooses an allocator; a host keeps its own. Sanitizers bring theirs.
if(NOT CONATUS_SANITIZE)
  find_package(mimalloc REQUIRED)
  target_link_libraries(conatus PRIVATE mimalloc)
endif()
target_link_libraries(conatus PRIVATE conatus::conatus CLI11::CLI11)
