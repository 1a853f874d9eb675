// Each target gives any bytes to one family of parsers, and aborts if a promise is broken.
// None lets its input name a file outside an empty working folder, a plugin, a program or a port.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "runtime/syntax/diagnostic.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments);
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size);
// NOLINTEND(readability-identifier-naming)

namespace conatus::fuzz {

void agentspeak(std::string_view bytes);
void formatter(std::string_view bytes);
void project(std::string_view bytes);
void jacamo(std::string_view bytes);
void csv(std::string_view bytes);
void trace(std::string_view bytes);
void protocol(std::string_view bytes);
void snapshot(std::string_view bytes);

void require(bool holds, std::string_view promise, std::string_view detail = "");
// Each has a place inside a file, and can be shown.
void require_places(const engine::syntax::Diagnostics& diagnostics);
// Whether `read` takes its input. It may refuse only with an Error that names `file` and a line.
bool accepts(std::string_view file, absl::FunctionRef<void()> read);
// As a file's bytes reach the parsers of data.
[[nodiscard]] std::string decoded(std::string_view bytes);

}  // namespace conatus::fuzz
