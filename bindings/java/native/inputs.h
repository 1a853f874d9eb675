// Picks what to compile, and against what, from the files of a project.
#pragma once

#include <filesystem>
#include <vector>

#include "conatus/binding.h"

namespace conatus::java {

struct Inputs {
  // If two define a class, the first counts.
  std::vector<std::filesystem::path> sources;
  std::vector<std::filesystem::path> class_path;  // Jars, and folders of classes.
  std::vector<std::filesystem::path> resources;   // Folders, for getResource.
  std::vector<std::filesystem::path> files;       // The sources, jars and classes.
};

[[nodiscard]] Inputs inputs_of(const binding::Project& project);

}  // namespace conatus::java
