find_package(rapidcheck REQUIRED)

conatus_tests(property_tests conatus_embed)
target_sources(property_tests PRIVATE ../unit/support.cpp ${CONATUS_FORMATTER})
set_source_files_properties(${CONATUS_FORMATTER} PROPERTIES UNITY_GROUP format)
target_link_libraries(property_tests PRIVATE rapidcheck)
target_compile_definitions(property_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
