find_path(PCRE2_INCLUDE_DIR pcre2.h REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)

add_library(conatus_stdlib STATIC)
conatus_target(conatus_stdlib)
target_include_directories(conatus_stdlib SYSTEM PRIVATE ${PCRE2_INCLUDE_DIR} ${TOML_INCLUDE_DIR}
                           ${GLM_INCLUDE_DIR} ${Boost_INCLUDE_DIRS})
target_link_libraries(conatus_stdlib PUBLIC conatus_runtime
                      PRIVATE ${PCRE2_LIBRARY} nlohmann_json::nlohmann_json)
