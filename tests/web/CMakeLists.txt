conatus_node_tests(web)
