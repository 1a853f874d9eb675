if(WIN32)
  conatus_target(${command} repl/console/*.cpp)
  return()
endif()

conatus_target(conatus repl/libedit/*.cpp)
# Archives where there are any, since each shared library slows the start of every command.
find_library(EDIT_ARCHIVE libedit.a)
find_library(TINFO_ARCHIVE libtinfo.a)
find_library(BSD_ARCHIVE libbsd.a)
find_library(MD_ARCHIVE libmd.a)
if(EDIT_ARCHIVE AND TINFO_ARCHIVE AND BSD_ARCHIVE AND MD_ARCHIVE AND NOT SKBUILD)
  target_link_libraries(conatus PRIVATE ${EDIT_ARCHIVE} ${TINFO_ARCHIVE} ${BSD_ARCHIVE}
                        ${MD_ARCHIVE})
  # A plugin that links one of these must get its own.
  target_link_options(conatus PRIVATE LINKER:--exclude-libs=libedit.a:libtinfo.a:libbsd.a:libmd.a)
else()
  find_library(EDIT_LIBRARY edit REQUIRED)
  target_link_libraries(conatus PRIVATE ${EDIT_LIBRARY})
endif()
