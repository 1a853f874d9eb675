# With -DCONATUS_SANITIZE=fuzzer-no-link,... and Clang, this is a libFuzzer program: see ./run.
# In any other build, it replays the inputs that are kept here.
add_executable(conatus_fuzz)
conatus_target(conatus_fuzz targets/*.cpp ${PROJECT_SOURCE_DIR}/tools/trace/trace_reader.cpp
               ${PROJECT_SOURCE_DIR}/tools/sweep/design.cpp
               ${PROJECT_SOURCE_DIR}/tools/sweep/results.cpp
               ${PROJECT_SOURCE_DIR}/tools/sweep/table.cpp ${CONATUS_FORMATTER})
# Not conatus_embed itself, whose list of exports would hide the malloc of Clang's sanitizers.
target_link_libraries(conatus_fuzz PRIVATE $<TARGET_OBJECTS:conatus_embed> conatus_engine
                      conatus_stdlib conatus_agents nlohmann_json::nlohmann_json ${ZSTD_LIBRARY}
                      ${CMAKE_DL_LIBS})
target_include_directories(conatus_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/embed/include)
add_dependencies(conatus_fuzz conatus_embed)

if(CONATUS_SANITIZE MATCHES fuzzer)
  target_link_options(conatus_fuzz PRIVATE -fsanitize=fuzzer)
  return()
endif()

target_sources(conatus_fuzz PRIVATE replay.cpp)
target_compile_options(conatus_fuzz PRIVATE -O0)
foreach(target agentspeak formatter project jacamo csv trace protocol snapshot)
  file(GLOB inputs CONFIGURE_DEPENDS seeds/${target}/* findings/${target}/*)
  add_test(NAME fuzz.${target} COMMAND conatus_fuzz --target=${target} ${inputs})
endforeach()
