# These see only what a host does: the public headers and the shared library.
conatus_tests(interface_tests conatus::conatus)

add_executable(snapshot_benchmark ../bench/snapshots/benchmark.cpp)
conatus_warnings(snapshot_benchmark)
target_link_libraries(snapshot_benchmark PRIVATE conatus_embed)
