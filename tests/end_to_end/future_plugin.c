/* A plugin built for a version that does not exist. */
int conatus_plugin_version(void) { return 9999; }
