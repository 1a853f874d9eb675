// Marks what the library and plugins export. This header is C as well as C++.
#pragma once

#ifdef _WIN32
#define CONATUS_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define CONATUS_EXPORT __attribute__((visibility("default")))
#else
#define CONATUS_EXPORT
#endif

// On Windows, the import library joins everyone else to the DLL.
#if defined(_WIN32) && !defined(CONATUS_BUILDS_LIBRARY)
#define CONATUS_API
#else
#define CONATUS_API CONATUS_EXPORT
#endif

// Puts a version in a function's symbol, so that a program with other headers does not link.
#ifdef __GNUC__
#define CONATUS_ABI_TAG(version) [[gnu::abi_tag(version)]]
#else
#define CONATUS_ABI_TAG(version)
#endif
