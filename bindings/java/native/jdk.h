// The Java that is installed. With jvm.cpp, the only code here that names the operating system.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace conatus::java {

class Jdk {
 public:
  // By JAVA_HOME, and then by PATH. Throws Error if there is none that is new enough.
  [[nodiscard]] static Jdk find();

  [[nodiscard]] const std::filesystem::path& home() const { return home_; }
  [[nodiscard]] const std::string& version() const { return version_; }
  // Runs `java` to its end, and gives whether it succeeded. All that it prints goes to stderr.
  [[nodiscard]] bool run(std::vector<std::string> arguments) const;

 private:
  Jdk(std::filesystem::path home, std::string version)
      : home_(std::move(home)), version_(std::move(version)) {}

  std::filesystem::path home_;
  std::string version_;
};

// Empty if it is not set.
[[nodiscard]] std::string environment_variable(const char* name);

// A new folder that only this user can enter. It is removed unless it has been moved.
class ScratchFolder {
 public:
  // Throws std::system_error.
  explicit ScratchFolder(const std::filesystem::path& parent);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// A JVM that starts in the C locale cannot open a file whose name is not ASCII. While this lasts,
// one starts in C.UTF-8 instead.
class UnicodeLocale {
 public:
  UnicodeLocale();
  UnicodeLocale(const UnicodeLocale&) = delete;
  UnicodeLocale& operator=(const UnicodeLocale&) = delete;
  ~UnicodeLocale();

 private:
  std::optional<std::string> replaced_;
};

}  // namespace conatus::java
