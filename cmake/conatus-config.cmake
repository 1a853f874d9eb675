include(${CMAKE_CURRENT_LIST_DIR}/conatus-targets.cmake)

# The threads of a program get the stack that they have on Linux, and not 1 MB.
if(MINGW)
  set_property(TARGET conatus::conatus PROPERTY INTERFACE_LINK_OPTIONS LINKER:--stack=0x800000)
elseif(WIN32)
  set_property(TARGET conatus::conatus PROPERTY INTERFACE_LINK_OPTIONS LINKER:/STACK:0x800000)
endif()

# Only a host that links the static library needs the development files of our dependencies.
if("static" IN_LIST conatus_FIND_COMPONENTS)
  if(WIN32)
    message(FATAL_ERROR "conatus for Windows has no static library; link conatus::conatus")
  endif()
  include(CMakeFindDependencyMacro)
  find_dependency(absl)
  find_dependency(Boost COMPONENTS filesystem)
  find_dependency(fmt)
  find_dependency(ICU COMPONENTS uc i18n)
  find_dependency(TBB)
  find_dependency(Threads)
  include(${CMAKE_CURRENT_LIST_DIR}/conatus-static-targets.cmake)
endif()
