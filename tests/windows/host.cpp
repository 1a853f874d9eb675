// A host that uses the DLL: it runs a project with plugins, and opens the viewer.
#include <conatus/conatus.h>

#include <iostream>

int main(int /*count*/, char** arguments) {
  conatus::System system;
  system.on_print([](std::string_view, std::string_view line) { std::cout << line << '\n'; });
  system.load_project(arguments[1]);
  system.run();
  try {
    system.library().load_plugin("none.dll");
  } catch (const conatus::Error&) {
    std::cout << "caught\n";
  }
  if (system.open_viewer().starts_with("http://127.0.0.1:")) std::cout << "viewer\n";
}
