# MinGW's std::filesystem::path takes \\server\share for a folder of the current drive. Its source
# has a switch for that, so conatus links a copy that is compiled with the switch on.
file(GLOB whole ${SOURCES}/gcc-12/gcc-12*.tar.xz)
set(unpacked ${PROJECT_BINARY_DIR}/libstdc++)
if(NOT EXISTS ${unpacked}/done)
  file(ARCHIVE_EXTRACT INPUT ${whole} DESTINATION ${unpacked}
       PATTERNS */libstdc++-v3/src/c++17/fs_* */libstdc++-v3/src/filesystem/*.h)
  file(TOUCH ${unpacked}/done)
endif()
file(GLOB folder ${unpacked}/*/libstdc++-v3/src/c++17)
add_library(network_paths STATIC ${folder}/fs_path.cc ${folder}/fs_dir.cc)
target_compile_definitions(network_paths PRIVATE SLASHSLASH_IS_ROOTNAME=1)
# GCC's own build makes this header. Nothing in it concerns the names in a folder.
file(CONFIGURE OUTPUT ${unpacked}/bits/largefile-config.h CONTENT "")
target_include_directories(network_paths PRIVATE ${unpacked})
set_target_properties(network_paths PROPERTIES CXX_STANDARD 17)
install(TARGETS network_paths)
