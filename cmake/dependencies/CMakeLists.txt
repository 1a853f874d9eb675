# Builds the libraries of pins.txt as archives, for the target of any toolchain file. Install it, and
# give the prefix to conatus as CMAKE_FIND_ROOT_PATH. Native Linux builds use the system's packages.
cmake_minimum_required(VERSION 3.22)
project(conatus_dependencies LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder that `fetch` has filled")
if(NOT EXISTS ${SOURCES}/abseil)
  message(FATAL_ERROR "Run ${PROJECT_SOURCE_DIR}/fetch FOLDER, and give -DSOURCES=FOLDER.")
endif()

set(CMAKE_BUILD_TYPE Release)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_INSTALL_LIBDIR lib)
set(CMAKE_INSTALL_MESSAGE NEVER)
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF)
if(UNIX AND NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
string(REPLACE -O3 -O2 CMAKE_C_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
# Fused multiply-add would make Recast's routes differ between machines.
add_compile_options(-w $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)

# An archive of the files that match the patterns, for a library whose own build cannot cross-compile.
function(archive name folder)
  list(TRANSFORM ARGN PREPEND ${SOURCES}/${folder}/)
  file(GLOB_RECURSE files ${ARGN})
  add_library(${name} STATIC ${files})
  install(TARGETS ${name})
endfunction()

function(headers folder destination)
  install(DIRECTORY ${SOURCES}/${folder}/ DESTINATION include/${destination}
          FILES_MATCHING PATTERN *.h)
endfunction()

file(STRINGS pins.txt pins REGEX "^[a-z]")
foreach(pin ${pins})
  string(REPLACE " " ";" pin ${pin})
  list(POP_FRONT pin kind package)
  if(kind STREQUAL headers)
    install(DIRECTORY ${SOURCES}/${package}/usr/include DESTINATION .)
    install(DIRECTORY ${SOURCES}/${package}/usr/share/cmake DESTINATION share OPTIONAL)
    set(licence usr/share/doc/${package}/copyright)
  else()
    set(licence debian/copyright)
  endif()
  install(FILES ${SOURCES}/${package}/${licence} DESTINATION licences RENAME ${package}.txt)
endforeach()

set(ABSL_ENABLE_INSTALL ON)
set(ABSL_PROPAGATE_CXX_STD ON)
add_subdirectory(${SOURCES}/abseil abseil)

set(FMT_INSTALL ON)
add_subdirectory(${SOURCES}/fmtlib fmt)

archive(antlr4-runtime antlr4-cpp-runtime/runtime/src *.cpp)
headers(antlr4-cpp-runtime/runtime/src antlr4-runtime)
set(antlr ${SOURCES}/antlr4-cpp-runtime/runtime/src)
target_include_directories(antlr4-runtime PRIVATE ${antlr} ${antlr}/atn ${antlr}/dfa ${antlr}/misc
                           ${antlr}/support ${antlr}/tree ${antlr}/tree/pattern ${antlr}/tree/xpath)
target_compile_definitions(antlr4-runtime PRIVATE ANTLR4CPP_STATIC)
set_target_properties(antlr4-runtime PROPERTIES CXX_STANDARD 14 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)

archive(zstd libzstd/lib common/*.c compress/*.c decompress/*.c)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
install(FILES ${SOURCES}/libzstd/lib/zstd.h TYPE INCLUDE)

foreach(part Recast Detour)
  archive(${part} recastnavigation/${part}/Source *.cpp)
  headers(recastnavigation/${part}/Include recastnavigation)
  target_include_directories(${part} PRIVATE ${SOURCES}/recastnavigation/${part}/Include)
endforeach()

include(icu.cmake)
if(MINGW)
  include(paths.cmake)
endif()

# A web page has one thread, and serves nothing.
if(NOT EMSCRIPTEN)
  install(FILES ${SOURCES}/cpp-httplib/httplib.h TYPE INCLUDE)
  set(TBB_TEST OFF)
  set(TBB_STRICT OFF)
  set(TBBMALLOC_BUILD OFF)
  set(TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH ON)
  add_subdirectory(${SOURCES}/onetbb tbb)
endif()
