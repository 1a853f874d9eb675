set(ANTLR4_ROOT "" CACHE PATH "A prefix that holds a matching ANTLR generator and runtime")
list(PREPEND CMAKE_PREFIX_PATH ${ANTLR4_ROOT})
find_program(ANTLR4_EXECUTABLE antlr4 REQUIRED)
find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIBRARY antlr4-runtime REQUIRED)

set(generate ${ANTLR4_EXECUTABLE} -Dlanguage=Cpp -no-listener -no-visitor -encoding UTF-8
             -package conatus::grammar)

# Some distributions pair a generator with a runtime that cannot compile its output.
if(NOT ANTLR4_PAIR_WORKS AND NOT CMAKE_CROSSCOMPILING)
  set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe)
  execute_process(COMMAND ${generate} -o ${probe} Project.g4
                  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE ${probe}/main.cpp "int main() {}\n")
  try_compile(ANTLR4_PAIR_WORKS ${probe}/build
              SOURCES ${probe}/ProjectLexer.cpp ${probe}/main.cpp
              CMAKE_FLAGS -DINCLUDE_DIRECTORIES=${ANTLR4_INCLUDE_DIR}
              LINK_LIBRARIES ${ANTLR4_LIBRARY} CXX_STANDARD 17)
  if(NOT ANTLR4_PAIR_WORKS)
    message(FATAL_ERROR "The ANTLR generator ${ANTLR4_EXECUTABLE} does not match the runtime "
                        "${ANTLR4_LIBRARY}. Run ./dev build, which obtains a matching pair, or "
                        "set ANTLR4_ROOT to one.")
  endif()
endif()

add_library(conatus_grammar STATIC)
foreach(name AgentSpeak Project Jacamo)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(outputs ${stem}Lexer.cpp ${stem}Lexer.h ${stem}Parser.cpp ${stem}Parser.h)
  add_custom_command(OUTPUT ${outputs} DEPENDS ${name}.g4
                     COMMAND ${generate} -o ${CMAKE_CURRENT_BINARY_DIR} ${name}.g4
                     WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  target_sources(conatus_grammar PRIVATE ${outputs})
endforeach()

# Older generators write code that is not valid C++20.
set_target_properties(conatus_grammar PROPERTIES CXX_STANDARD 17)
target_compile_options(conatus_grammar PRIVATE $<IF:$<BOOL:${MSVC}>,/w,-w>)
target_include_directories(conatus_grammar SYSTEM PUBLIC ${PROJECT_BINARY_DIR} ${ANTLR4_INCLUDE_DIR})
target_link_libraries(conatus_grammar PUBLIC ${ANTLR4_LIBRARY})
if(ANTLR4_LIBRARY MATCHES "[.]a$")
  target_compile_definitions(conatus_grammar PUBLIC ANTLR4CPP_STATIC)
endif()
