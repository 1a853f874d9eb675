#pragma once

#include "conatus/export.h"

// The whole command. It takes over the process's signals, and may end it. The Python package calls
// this, so that the command's plugins run in the user's own Python.
extern "C" CONATUS_API int conatus_main(int count, char** arguments);
