conatus_embed(labs/profiles.inc "" ${PROJECT_SOURCE_DIR}/examples/postures/profiles *.toml)
