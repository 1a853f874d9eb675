find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
find_path(MSGPACK_INCLUDE_DIR msgpack.hpp REQUIRED)
find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)

add_library(conatus_stdlib STATIC)
conatus_target(conatus_stdlib)
target_include_directories(conatus_stdlib PUBLIC include)
target_include_directories(conatus_stdlib SYSTEM PRIVATE ${TOML_INCLUDE_DIR}
                           ${ASIO_INCLUDE_DIR} ${GLM_INCLUDE_DIR} ${MSGPACK_INCLUDE_DIR} ${Boost_INCLUDE_DIRS}
                           ${RECAST_INCLUDE_DIR})
target_link_libraries(conatus_stdlib PUBLIC conatus_runtime
                      PRIVATE nlohmann_json::nlohmann_json ${RECAST_LIBRARY} ${DETOUR_LIBRARY})
# ThreadSanitizer cannot follow Asio's fences, and each of our contexts stays on one thread.
if(CONATUS_SANITIZE MATCHES thread)
  target_compile_definitions(conatus_stdlib PRIVATE ASIO_DISABLE_FENCED_BLOCK)
endif()
# A plugin that uses Asio must get its own.
target_compile_definitions(conatus_stdlib PRIVATE ASIO_DISABLE_VISIBILITY)
target_compile_definitions(conatus_stdlib PRIVATE MSGPACK_NO_BOOST BOOST_ALLOW_DEPRECATED_HEADERS)
# So that a read that is cancelled loses nothing, and ends at once, on Windows too.
if(WIN32)
  target_compile_definitions(conatus_stdlib PRIVATE ASIO_DISABLE_IOCP)
endif()
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
if(EMSCRIPTEN)
  target_compile_definitions(conatus_stdlib PUBLIC BOOST_NO_CXX98_FUNCTION_BASE)
endif()
