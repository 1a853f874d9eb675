include(${CMAKE_CURRENT_LIST_DIR}/conatus-targets.cmake)

# Only a host that links the static library needs the development files of our dependencies.
if("static" IN_LIST conatus_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  find_dependency(absl)
  find_dependency(Boost COMPONENTS filesystem)
  find_dependency(fmt)
  find_dependency(ICU COMPONENTS uc i18n)
  find_dependency(TBB)
  find_dependency(Threads)
  include(${CMAKE_CURRENT_LIST_DIR}/conatus-static-targets.cmake)
endif()
