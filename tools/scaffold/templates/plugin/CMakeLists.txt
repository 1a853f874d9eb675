cmake_minimum_required(VERSION 3.22)
project(my_project CXX)

# This needs conatus installed. If it is not on the PATH, add -DCMAKE_PREFIX_PATH=its/prefix.
find_package(conatus REQUIRED)

add_library(actions MODULE src/actions.cpp)
target_link_libraries(actions PRIVATE conatus::conatus)
