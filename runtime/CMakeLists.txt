add_library(conatus_runtime STATIC)
conatus_target(conatus_runtime)
target_link_libraries(conatus_runtime
  PUBLIC fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::function_ref
  PRIVATE conatus_grammar TBB::tbb Threads::Threads)

# Debian's TBB raises false alarms under ThreadSanitizer.
if(CONATUS_SANITIZE MATCHES thread)
  target_compile_definitions(conatus_runtime PRIVATE CONATUS_PLAIN_THREADS)
endif()
