conatus_node_tests(browser)
