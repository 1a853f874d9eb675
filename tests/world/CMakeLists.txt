# The semantic layer and the libraries on it, as a host sees them.
conatus_tests(world_tests conatus::conatus)
