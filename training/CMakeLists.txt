# Compiles the engine. With CONATUS_PGO it does so twice: first to count how often each path is
# taken by the programs here, and then with those counts. No benchmark is among them.
function(conatus_engine target)
  add_library(${target} OBJECT)
  list(TRANSFORM CONATUS_ENGINE APPEND /*.cpp OUTPUT_VARIABLE patterns)
  conatus_target(${target} ${patterns})
  target_link_libraries(${target} PRIVATE conatus_stdlib TBB::tbb)
  # Debian's TBB raises false alarms under ThreadSanitizer.
  if(CONATUS_SANITIZE MATCHES thread OR EMSCRIPTEN)
    target_compile_definitions(${target} PRIVATE CONATUS_PLAIN_THREADS)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CONATUS_SANITIZE)
    target_compile_options(${target} PRIVATE --param=inline-unit-growth=300
                           --param=large-function-growth=1000 --param=max-inline-insns-single=150)
  elseif(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -O2) # The rest has -Os. More inlining gains nothing.
  endif()
  # The reasoning cycle runs through these files, and is faster if they inline into each other.
  file(GLOB cycle CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/vm/*.cpp)
  foreach(file agent/agent agent/events agent/frame agent/mail logic/query term/pattern)
    list(APPEND cycle ${PROJECT_SOURCE_DIR}/runtime/${file}.cpp)
  endforeach()
  set_source_files_properties(${cycle} PROPERTIES UNITY_GROUP vm)
endfunction()

conatus_engine(conatus_engine)
if(NOT CONATUS_PGO OR CONATUS_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_BUILD_TYPE STREQUAL Release
   OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  return()
endif()

conatus_engine(conatus_counting_engine)
# GCC names its counts after this folder, so both builds must give the same one. A compiler cache
# would not see the counts change.
set(counts ${CMAKE_CURRENT_BINARY_DIR}/counts)
target_compile_options(conatus_counting_engine PRIVATE -fprofile-generate -dumpdir ${counts}/)
target_compile_options(conatus_engine PRIVATE -fprofile-use -fprofile-partial-training
                       -dumpdir ${counts}/)
set_target_properties(conatus_engine conatus_counting_engine PROPERTIES CXX_COMPILER_LAUNCHER "")
set_target_properties(conatus_counting_engine PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_executable(conatus_training main.cpp $<TARGET_OBJECTS:conatus_embed>)
conatus_warnings(conatus_training)
target_include_directories(conatus_training PRIVATE ${CONATUS_HEADERS})
target_link_libraries(conatus_training PRIVATE conatus_counting_engine conatus_stdlib conatus_agents
                      ${ZSTD_LIBRARY})
target_link_options(conatus_training PRIVATE -fprofile-generate)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS *.asl *.mas2j)
add_custom_command(
  OUTPUT counts.h
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${counts}
  COMMAND conatus_training goals.asl knowledge.asl market
  COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/counts.h
  DEPENDS conatus_training ${programs}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Running the training programs")
# The header is empty. It makes the engine wait for new counts, and compile again with them.
target_sources(conatus_engine PRIVATE counts.h)
target_compile_options(conatus_engine PRIVATE -include ${CMAKE_CURRENT_BINARY_DIR}/counts.h)
