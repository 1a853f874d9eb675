# libconatus.a has all of our own code in one archive, from the objects of the shared library.
add_library(conatus_static STATIC)
add_library(conatus::static ALIAS conatus_static)
foreach(part embed engine viewer page stdlib agents runtime grammar)
  target_sources(conatus_static PRIVATE $<TARGET_OBJECTS:conatus_${part}>)
endforeach()
target_include_directories(conatus_static INTERFACE
  "$<BUILD_INTERFACE:${CONATUS_HEADERS}>"
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(conatus_static INTERFACE cxx_std_20)
# conatus-config.cmake and conatus-static.pc.in name the same libraries.
target_link_libraries(conatus_static PRIVATE
  absl::flat_hash_map absl::flat_hash_set absl::strings absl::time fmt::fmt ICU::uc
  ICU::i18n TBB::tbb Threads::Threads ${ANTLR4_LIBRARY} ${RECAST_LIBRARY} ${DETOUR_LIBRARY}
  ${ZSTD_LIBRARY} ${CMAKE_DL_LIBS})
if(TARGET Boost::filesystem)
  target_link_libraries(conatus_static PRIVATE Boost::filesystem)
endif()
set_target_properties(conatus_static PROPERTIES
  OUTPUT_NAME conatus EXPORT_NAME static LINKER_LANGUAGE CXX
  ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
