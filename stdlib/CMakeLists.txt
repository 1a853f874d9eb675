find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)

add_library(conatus_stdlib STATIC)
conatus_target(conatus_stdlib)
target_include_directories(conatus_stdlib SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR})
target_link_libraries(conatus_stdlib PUBLIC conatus_runtime 
                      PRIVATE ${PCRE2_LIBRARY} nlohmann_json::nlohmann_json)
