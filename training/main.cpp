// Runs each project that it is given, so that the compiler learns which paths are the common ones.
#include <cstdio>
#include <span>

#include "conatus/system.h"

int main(int count, char** arguments) {
  int status = 0;
  for (const char* project : std::span(arguments, static_cast<std::size_t>(count)).subspan(1)) {
    conatus::System system;
    system.on_print([](std::string_view /*agent*/, std::string_view /*line*/) {});
    system.on_problem([&](std::string_view text) {
      static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
      status = 1;
    });
    system.load_project(project);
    system.run();
  }
  return status;
}
