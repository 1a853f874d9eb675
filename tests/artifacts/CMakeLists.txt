# These see only what a host does.
conatus_tests(artifact_tests conatus::conatus)
