add_library(conatus_runtime STATIC)
conatus_target(conatus_runtime)
target_link_libraries(conatus_runtime
  PUBLIC fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::function_ref
         absl::strings absl::time ICU::uc ICU::i18n
  PRIVATE conatus_grammar TBB::tbb Threads::Threads ${CMAKE_DL_LIBS})

# Debian's TBB raises false alarms under ThreadSanitizer.
if(CONATUS_SANITIZE MATCHES thread)
  target_compile_definitions(conatus_runtime PRIVATE CONATUS_PLAIN_THREADS)
endif()

# The reasoning cycle runs through these files, and is faster if they inline into each other.
file(GLOB interpreter CONFIGURE_DEPENDS vm/*.cpp)
set_source_files_properties(
  ${interpreter} agent/agent.cpp agent/events.cpp agent/frame.cpp agent/mail.cpp logic/query.cpp
  term/pattern.cpp PROPERTIES UNITY_GROUP vm)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CONATUS_SANITIZE)
  target_compile_options(conatus_runtime PRIVATE --param=inline-unit-growth=300
                         --param=large-function-growth=1000 --param=max-inline-insns-single=150)
endif()
