// Marks what the library exports. This header is C as well as C++.
#pragma once

#define CONATUS_API __attribute__((visibility("default")))
