# The projects here are run by end_to_end/test_cluster.py.
add_library(cluster_probe MODULE probe.cpp)
conatus_warnings(cluster_probe)
target_link_libraries(cluster_probe PRIVATE conatus::conatus)
