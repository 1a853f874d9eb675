/* What a C++ plugin that was built for another version says of itself. */
int conatus_plugin_version(void) { return VERSION; }
