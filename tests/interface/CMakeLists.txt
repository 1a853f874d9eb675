# These see only what a host does: the public headers and the shared library.
conatus_tests(interface_tests conatus::conatus)
