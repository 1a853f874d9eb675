# Builds every plan library, and its data, into the program, so that it works wherever it is installed.
conatus_embed(libraries.inc conatus/ ${CMAKE_CURRENT_SOURCE_DIR} *.asl *.toml)

add_library(conatus_agents STATIC)
conatus_target(conatus_agents)
target_include_directories(conatus_agents PRIVATE ${PROJECT_BINARY_DIR})
