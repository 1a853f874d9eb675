# The program as WebAssembly: the engine, the command, and what JavaScript calls.
find_package(CLI11 REQUIRED)

set(tools ${PROJECT_SOURCE_DIR}/tools)
set(patterns check cli cluster command format inspect labs lsp manual run scaffold tables testing trace
             viewer)
list(TRANSFORM patterns REPLACE ".+" ${tools}/\\0/*.cpp)
file(GLOB of_tools CONFIGURE_DEPENDS ${patterns} ${tools}/main/main.cpp ${tools}/main/web/*.cpp)
# These serve a socket or a pipe.
list(FILTER of_tools EXCLUDE REGEX "/lsp/(channel|lsp_command|server)[.]|/viewer/(host_view|site|view_command)[.]")
conatus_embed(${PROJECT_BINARY_DIR}/tools/labs/profiles.inc "" ${PROJECT_SOURCE_DIR}/examples/postures/profiles *.toml)
conatus_embed(${PROJECT_BINARY_DIR}/tools/templates.inc "" ${tools}/scaffold/templates *)

# Debian's Abseil asks for libatomic, with flags that this linker does not know.
get_directory_property(imported DIRECTORY ${PROJECT_SOURCE_DIR} IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "^absl::")
foreach(target ${imported})
  get_property(libraries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER libraries EXCLUDE REGEX "-latomic|^-Wl,")
  set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
endforeach()

add_executable(conatus)
conatus_target(conatus ${of_tools} native/*.cpp)
target_include_directories(conatus PRIVATE ${PROJECT_BINARY_DIR})
target_compile_definitions(conatus PRIVATE CONATUS_VERSION="${PROJECT_VERSION}")
target_link_libraries(conatus PRIVATE conatus_embed conatus_stdlib conatus_runtime conatus_grammar
                      CLI11::CLI11 nlohmann_json::nlohmann_json)
set(imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
set(prelude ${CMAKE_CURRENT_SOURCE_DIR}/prelude.js)
set_target_properties(conatus PROPERTIES SUFFIX .mjs LINK_DEPENDS "${imports};${prelude}")
target_link_options(conatus PRIVATE
  --no-entry --js-library=${imports} --pre-js=${prelude} -lnodefs.js
  -O1 --profiling-funcs # Linking only. suspend.js needs the names, and nothing more inlined.
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
  -sWASM_BIGINT -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=32MB
  -sSTACK_SIZE=8MB
  -sEXPORTED_FUNCTIONS=_conatus_main,_conatus_call_native,_malloc,_free,_raise
  -sEXPORTED_RUNTIME_METHODS=FS)
