add_library(conatus_runtime STATIC)
conatus_target(conatus_runtime)
# Only hosts call it, so a linker would leave out an object that had nothing else.
set_source_files_properties(platform/type_of.cpp PROPERTIES UNITY_GROUP ${CONATUS_PLATFORM})
target_link_libraries(conatus_runtime
  PUBLIC fmt::fmt absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::function_ref
         absl::strings absl::time ICU::uc ICU::i18n
  PRIVATE conatus_grammar $<TARGET_NAME_IF_EXISTS:Boost::filesystem> Threads::Threads
          ${CMAKE_DL_LIBS})
set(modules ${CMAKE_INSTALL_FULL_LIBDIR}/conatus)
cmake_path(RELATIVE_PATH modules BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR})
target_compile_definitions(conatus_runtime PRIVATE CONATUS_INSTALLED_MODULES="${modules}")
if(WIN32)
  target_include_directories(conatus_runtime SYSTEM PRIVATE ${Boost_INCLUDE_DIRS})
  target_link_libraries(conatus_runtime PUBLIC ws2_32)
endif()
if(MINGW)
  # From cmake/dependencies/paths.cmake.
  find_library(NETWORK_PATHS_LIBRARY network_paths REQUIRED)
  target_link_libraries(conatus_runtime PUBLIC ${NETWORK_PATHS_LIBRARY})
endif()
