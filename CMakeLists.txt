cmake_minimum_required(VERSION 3.22)
project(conatus VERSION 0.1.0 DESCRIPTION "An AgentSpeak interpreter and runtime" LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(CONATUS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CONATUS_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(CONATUS_UNITY "Compile the files of a folder together" ON)
set(CONATUS_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
include(ConatusTargets)

add_subdirectory(grammar)
add_subdirectory(runtime)
add_subdirectory(agents)
add_subdirectory(stdlib)

add_library(conatus_all INTERFACE)
target_link_libraries(conatus_all INTERFACE conatus_stdlib conatus_runtime conatus_agents)
add_library(conatus::conatus ALIAS conatus_all)

add_subdirectory(tools)

if(CONATUS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
