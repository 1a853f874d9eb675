conatus_tests(navigation_tests conatus_embed)

add_executable(knn_benchmark ../bench/knn/benchmark.cpp)
conatus_warnings(knn_benchmark)
target_link_libraries(knn_benchmark PRIVATE conatus_embed)
