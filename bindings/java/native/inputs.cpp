#include "bindings/java/native/inputs.h"

#include <algorithm>
#include <initializer_list>

namespace conatus::java {
namespace {

using std::filesystem::path;

bool lies_in(const path& relative, std::initializer_list<std::string_view> folders) {
  return std::ranges::any_of(
      folders, [&](std::string_view each) { return relative.generic_string().starts_with(each); });
}

std::vector<path> files_under(const path& folder, std::string_view extension) {
  std::vector<path> files;
  std::error_code problem;
  for (std::filesystem::recursive_directory_iterator entry(folder / ".", problem), end;
       !problem && entry != end; entry.increment(problem)) {
    if (entry->path().extension() == extension) files.push_back(entry->path().lexically_normal());
  }
  std::ranges::sort(files);
  return files;
}

void add_jar(Inputs& inputs, const path& jar) {
  if (std::ranges::count(inputs.class_path, jar) > 0) return;
  inputs.class_path.push_back(jar);
  inputs.files.push_back(jar);
}

void add_classes(Inputs& inputs, const path& folder) {
  const std::vector<path> classes = files_under(folder, ".class");
  if (!classes.empty()) inputs.class_path.push_back(folder / ".");
  inputs.files.insert(inputs.files.end(), classes.begin(), classes.end());
}

// A jar, a folder, or a pattern such as lib/**/*.jar. As with Ant, it need not exist.
void add_entry(Inputs& inputs, const path& folder, const std::string& entry) {
  const std::size_t star = entry.find('*');
  const path named = (folder / entry.substr(0, star)).lexically_normal();
  std::error_code ignored;
  if (star != std::string::npos) {
    for (const path& jar : files_under(folder / path(entry.substr(0, star)).parent_path(), ".jar"))
      add_jar(inputs, jar);
  } else if (std::filesystem::is_regular_file(named, ignored)) {
    add_jar(inputs, named);
  } else {
    add_classes(inputs, named);
  }
}

}  // namespace

Inputs inputs_of(const binding::Project& project) {
  const auto relative = [base = (project.folder / ".").lexically_normal()](const path& file) {
    return file.lexically_relative(base);
  };
  Inputs inputs;
  for (const std::string& entry : project.class_path) add_entry(inputs, project.folder, entry);
  for (const path& file : project.files) {
    if (lies_in(relative(file), {"bin/", "build/", "gradle/", "out/", "src/test/", "target/"}))
      continue;
    if (file.extension() == ".jar") add_jar(inputs, file);
    if (file.extension() == ".java" && file.filename() != "module-info.java")
      inputs.sources.push_back(file);
  }
  for (const char* each : {"src/main/resources", "src/resources", "src/java", "src", "."})
    inputs.resources.push_back(std::filesystem::absolute(project.folder / each));
  // Old copies are mostly left elsewhere.
  std::ranges::stable_partition(inputs.sources, [&](const path& file) {
    return lies_in(relative(file), {"src/java/", "src/env/", "src/agt/", "src/main/java/"});
  });
  inputs.files.insert(inputs.files.end(), inputs.sources.begin(), inputs.sources.end());
  if (!inputs.sources.empty()) return inputs;
  for (const char* built : {"build/classes/java/main", "bin/classes", "target/classes"})
    add_classes(inputs, project.folder / built);
  return inputs;
}

}  // namespace conatus::java
