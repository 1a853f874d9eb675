# Artifacts in C++. Saving them needs the session that a host does not see.
conatus_tests(artifact_tests conatus_embed)
