# What else a Windows user needs, who has no packages to install and no copy of the sources.
set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME conatus-${PROJECT_VERSION}-windows)

install(FILES CHANGELOG.md TYPE DOC)
install(DIRECTORY examples DESTINATION . PATTERN __pycache__ EXCLUDE PATTERN .ipynb_checkpoints EXCLUDE)

find_path(CONATUS_LICENCES abseil.txt PATH_SUFFIXES licences REQUIRED)
install(DIRECTORY ${CONATUS_LICENCES}/ DESTINATION licences)
# Debian's notices refer to these for the full texts.
install(DIRECTORY /usr/share/common-licenses/ DESTINATION licences/common-licenses FILES_MATCHING
        REGEX "/(Apache-2.0|GPL-[23]|LGPL-2.1)$")
if(CONATUS_VIEWER)
  install(FILES node_modules/three/LICENSE DESTINATION licences RENAME three.txt)
endif()

if(MINGW)
  # These stay DLLs, so that an exception can pass between a plugin and the engine.
  foreach(name libstdc++-6 libgcc_s_seh-1 libwinpthread-1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll OUTPUT_VARIABLE library
                    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(stripped ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}.dll)
    file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    execute_process(COMMAND ${CMAKE_STRIP} -o ${stripped} ${library} COMMAND_ERROR_IS_FATAL ANY)
    install(PROGRAMS ${stripped} TYPE BIN)
  endforeach()
  foreach(package gcc-mingw-w64-base mingw-w64-common)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
  endforeach()
endif()
