conatus_embed(${PROJECT_BINARY_DIR}/tools/templates.inc "" ${CMAKE_CURRENT_LIST_DIR}/templates *)

# Never built: it tells the linter how to read the template's C++.
add_library(template_plugin OBJECT EXCLUDE_FROM_ALL
            ${CMAKE_CURRENT_LIST_DIR}/templates/plugin/src/actions.cpp)
target_include_directories(template_plugin PRIVATE ${CONATUS_HEADERS})
conatus_warnings(template_plugin)
