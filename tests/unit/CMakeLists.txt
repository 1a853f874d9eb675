conatus_tests(unit_tests conatus_api)
