// Stands in for libFuzzer: gives the target each file that is named, once.
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "tests/fuzz/targets/targets.h"

int main(int count, char** arguments) {
  using conatus::fuzz::require;
  require(count > 2, "usage: conatus_fuzz --target=NAME FILE...");
  // The target changes the working folder.
  const std::filesystem::path folder = std::filesystem::current_path();
  LLVMFuzzerInitialize(&count, &arguments);
  for (const std::string& name : std::vector<std::string>(arguments + 2, arguments + count)) {
    std::fprintf(stderr, "%s\n", name.c_str());
    const std::ifstream file(folder / name, std::ios::binary);
    require(file.is_open(), "the file opens");
    std::ostringstream bytes;
    bytes << file.rdbuf();
    LLVMFuzzerTestOneInput(bytes.view().data(), bytes.view().size());
  }
}
