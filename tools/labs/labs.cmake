conatus_embed(labs/profiles.inc "" ${PROJECT_SOURCE_DIR}/examples/postures/profiles *.toml)
target_link_libraries(conatus PRIVATE absl::strings)
