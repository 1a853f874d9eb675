conatus_node_tests(editor)
