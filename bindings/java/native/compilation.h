// A project's Java, compiled into the user's cache by a process of its own. So this one has no JVM
// until the run starts, and a sweep can still fork.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "bindings/java/native/inputs.h"
#include "bindings/java/native/jdk.h"

namespace conatus::java {

class Compilation {
 public:
  // It compiles only if the cache has nothing for these files. Mistakes in the sources go in the
  // manifest; it throws if the compiler cannot be run.
  explicit Compilation(const binding::Project& project);

  [[nodiscard]] const Jdk& jdk() const { return jdk_; }
  [[nodiscard]] const std::filesystem::path& jar() const { return jar_; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }
  // It holds the classes and the manifest.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  // Manifest.java describes it.
  [[nodiscard]] const Value& manifest() const { return manifest_; }
  // As a list of strings, without `folder`.
  [[nodiscard]] Value class_path() const;

  // Runs a directive's class. Throws Error.
  [[nodiscard]] std::string expand(const std::string& class_name, std::string_view directive,
                                   std::string_view content) const;

 private:
  [[nodiscard]] std::string key_of(const binding::Project& project) const;
  void compile_into(const std::filesystem::path& folder, const binding::Project& project) const;
  // Gives the tool's answer, which it leaves in `folder` as the manifest.
  [[nodiscard]] Value run_tool(const std::filesystem::path& folder, const Value& request) const;

  Jdk jdk_;
  std::filesystem::path jar_;
  Inputs inputs_;
  std::optional<ScratchFolder> private_cache_;  // If the user's cannot be written.
  std::filesystem::path folder_;
  Value manifest_ = 0;
};

}  // namespace conatus::java
