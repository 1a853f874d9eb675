# The settings that all of our own targets share.

if(CONATUS_SANITIZE)
  add_compile_options(-fsanitize=${CONATUS_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=${CONATUS_SANITIZE})
endif()

# The same objects go into the command and the shared library, which exports only its interface.
if(NOT EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
elseif(EMSCRIPTEN)
  # For std::stop_token, and for Boost 1.74.
  add_compile_options(-D_LIBCPP_ENABLE_EXPERIMENTAL -Wno-enum-constexpr-conversion)
  add_compile_options(-mnontrapping-fptoint)
endif()

# -O3 makes the interpreter's loops larger and no faster.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Each layer has the public headers that it implements.
set(CONATUS_HEADERS runtime/include stdlib/include embed/include)
list(TRANSFORM CONATUS_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/)

# The folders that the time of a run goes into. training/CMakeLists.txt compiles them, apart.
set(CONATUS_ENGINE runtime/term runtime/logic runtime/agent runtime/vm runtime/system stdlib/core)
list(TRANSFORM CONATUS_ENGINE PREPEND ${PROJECT_SOURCE_DIR}/)

# Gives `target` the internal include paths, and every source under the current folder, or those that
# match a pattern.
function(conatus_target target)
  if(ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  else()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    foreach(folder ${CONATUS_ENGINE})
      file(GLOB apart ${folder}/*.cpp)
      list(REMOVE_ITEM sources ${apart})
    endforeach()
    file(GLOB apart ${PROJECT_SOURCE_DIR}/runtime/platform/*/*.cpp)
    list(FILTER apart EXCLUDE REGEX "/runtime/platform/${CONATUS_PLATFORM}/")
    if(EMSCRIPTEN)
      # It has POSIX's files, but no sockets.
      list(FILTER apart EXCLUDE REGEX "/posix/(bytes|file)[.]cpp$")
      list(APPEND apart ${PROJECT_SOURCE_DIR}/stdlib/outside/channel.cpp)
    endif()
    list(REMOVE_ITEM sources ${apart})
  endif()
  target_sources(${target} PRIVATE ${sources})
  # Headers take most of the time of both the compiler and clang-tidy, so each folder is one unit.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${CONATUS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}
                                              ${PROJECT_SOURCE_DIR}/runtime/include)
  get_target_property(type ${target} TYPE)
  if(WIN32 AND type MATCHES "STATIC|OBJECT")
    target_compile_definitions(${target} PRIVATE CONATUS_BUILDS_LIBRARY)
  endif()
  conatus_warnings(${target})
endfunction()

function(conatus_warnings target)
  if(MSVC)
    # 5030 is an attribute of another compiler's.
    target_compile_options(${target} PRIVATE /W3 /wd5030 /utf-8 /bigobj /fp:precise /permissive-)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    return()
  endif()
  if(MINGW)
    # This build also shows that the code needs none of GCC's extensions.
    target_compile_options(${target} PRIVATE -Wpedantic -Wa,-mbig-obj -fno-keep-inline-dllexport)
  endif()
  # Fused multiply-add would make arithmetic differ between machines.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                         -Wno-missing-field-initializers -ffp-contract=off)
  if(EMSCRIPTEN)
    # Hashes, and counts that memory bounds, become 32-bit sizes.
    target_compile_options(${target} PRIVATE -Wno-shorten-64-to-32)
  endif()
  if(CONATUS_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12 raises these on correct uses of the standard library.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
  endif()
endfunction()

# Makes a test of each *.test.js in the current folder. The viewer's build installs their packages.
function(conatus_node_tests prefix)
  if(NOT CONATUS_VIEWER)
    return()
  endif()
  file(GLOB suites CONFIGURE_DEPENDS *.test.js)
  foreach(suite ${suites})
    cmake_path(GET suite STEM name)
    add_test(NAME ${prefix}.${name} COMMAND ${NODE} --test ${suite})
    set_tests_properties(${prefix}.${name} PROPERTIES ENVIRONMENT CONATUS=$<TARGET_FILE:conatus>
                                                      TIMEOUT 600)
    if(name MATCHES "^full_")
      set_tests_properties(${prefix}.${name} PROPERTIES LABELS slow)
    endif()
  endforeach()
endfunction()

# Writes `output` with an `Entry{"PREFIXname", "text"},` for each file under `folder` that matches a
# pattern.
function(conatus_embed output prefix folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${ARGN})
  set(entries "")
  foreach(name ${names})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
    file(READ ${folder}/${name} text)
    # MSVC takes at most 16,380 bytes in a literal, so each paragraph is one.
    string(REPLACE "\n\n" "\n)text\" R\"text(\n" text "${text}")
    string(APPEND entries "Entry{\"${prefix}${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()
