# Jason's Java interface: a jar, and the module that joins it to a system.
find_package(Java 17 QUIET COMPONENTS Development)
if(Java_FOUND)
  file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
  cmake_path(GET javac PARENT_PATH jdk_programs)
  find_path(CONATUS_JNI_INCLUDE_DIR jni.h HINTS ${jdk_programs}/../include)
endif()
if(NOT Java_FOUND OR NOT CONATUS_JNI_INCLUDE_DIR)
  message(STATUS "There is no JDK 17 or later, so projects with Java will not run")
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/lib/conatus)
set(classes ${CMAKE_CURRENT_BINARY_DIR}/classes)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.java)
# Inline concatenation saves the JVM a good part of its time to start. Jason's terms are
# Serializable only in name.
set(flags --release 17 -encoding UTF-8 -g -XDstringConcat=inline -Xlint:all,-serial)
if(CONATUS_WARNINGS_AS_ERRORS)
  list(APPEND flags -Werror)
endif()
add_custom_command(
  OUTPUT ${folder}/conatus-jason.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${Java_JAVAC_EXECUTABLE} -J-XX:TieredStopAtLevel=1 ${flags} -d ${classes} ${sources}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
  COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file ${folder}/conatus-jason.jar
          -C ${classes} .
  DEPENDS ${sources} COMMENT "Building conatus-jason.jar" VERBATIM)
add_custom_target(java_jar DEPENDS ${folder}/conatus-jason.jar)

# It loads the JVM itself, so it links to nothing of Java's.
add_library(java MODULE)
conatus_target(java native/*.cpp)
target_include_directories(java SYSTEM PRIVATE ${CONATUS_JNI_INCLUDE_DIR}
                           ${CONATUS_JNI_INCLUDE_DIR}/linux)
target_link_libraries(java PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
set_target_properties(java PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${folder})
add_dependencies(java java_jar)
conatus_uses_module(java)

install(TARGETS java DESTINATION ${CMAKE_INSTALL_LIBDIR}/conatus)
install(FILES ${folder}/conatus-jason.jar DESTINATION ${CMAKE_INSTALL_LIBDIR}/conatus)
