// Tells whether a project has Java, without loading any.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace conatus::engine {

class JavaFiles {
 public:
  JavaFiles() = default;
  // Hidden folders and other projects are left out.
  explicit JavaFiles(const std::filesystem::path& folder);

  // The sources, classes and jars, in order.
  [[nodiscard]] const std::vector<std::filesystem::path>& all() const { return files_; }
  // Whether a source or a class is named as the last part of `name` is.
  [[nodiscard]] bool has_file_for(std::string_view name) const;
  // The same for package.name, in a folder that is named after the package.
  [[nodiscard]] bool has_source_of(std::string_view name) const;
  [[nodiscard]] bool has_jars() const;

 private:
  std::vector<std::filesystem::path> files_;
};

}  // namespace conatus::engine
