#include "bindings/java/native/jdk.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <langinfo.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "conatus/value.h"

namespace conatus::java {
namespace {

namespace fs = std::filesystem;

// Such as "17.0.9". Empty if the folder holds no Java.
std::string version_in(const fs::path& home) {
  constexpr std::string_view key = "JAVA_VERSION=\"";
  std::ifstream release(home / "release");
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(key)) return line.substr(key.size(), line.rfind('"') - key.size());
  }
  return "";
}

std::vector<fs::path> possible_homes() {
  std::vector<fs::path> homes;
  if (const std::string home = environment_variable("JAVA_HOME"); !home.empty())
    homes.emplace_back(home);
  std::istringstream folders(environment_variable("PATH"));
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code missing;
    const fs::path javac = fs::canonical(fs::path(folder) / "javac", missing);
    if (!missing) homes.push_back(javac.parent_path().parent_path());
  }
  return homes;
}

}  // namespace

Jdk Jdk::find() {
  constexpr int oldest = 17;
  std::string found = "there is no JDK";
  for (const fs::path& home : possible_homes()) {
    std::string version = version_in(home);
    if (std::error_code ignored; version.empty() || !fs::exists(home / "bin/javac", ignored))
      continue;
    int major = 0;
    std::from_chars(version.data(), version.data() + version.size(), major);
    if (major >= oldest) return {fs::absolute(home), std::move(version)};
    found = fmt::format("the JDK in {} has version {}", home.string(), version);
  }
  throw Error(fmt::format(
      "{}; install JDK {} or later, as with apt install default-jdk, or point JAVA_HOME at one",
      found, oldest));
}

bool Jdk::run(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), (home_ / "bin/java").string());
  std::vector<char*> words(arguments.size() + 1);
  std::ranges::transform(arguments, words.begin(), [](std::string& each) { return each.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  const UnicodeLocale unicode;
  pid_t child = 0;
  const int problem = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (problem != 0) throw std::system_error(problem, std::generic_category(), arguments[0]);
  int status = 0;  // It stays so in a host that ignores SIGCHLD.
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status == 0;
}

std::string environment_variable(const char* name) {
  const char* value =
      std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no other thread sets any.
  return value != nullptr ? value : "";
}

// NOLINTBEGIN(concurrency-mt-unsafe): a JVM can be told in no other way.
UnicodeLocale::UnicodeLocale() {
  locale_t given = newlocale(LC_ALL_MASK, "", nullptr);
  if (given != nullptr) {
    const bool is_ascii = nl_langinfo_l(CODESET, given) == std::string_view("ANSI_X3.4-1968");
    freelocale(given);
    if (!is_ascii) return;
  }
  replaced_ = environment_variable("LC_ALL");
  setenv("LC_ALL", "C.UTF-8", 1);
}

UnicodeLocale::~UnicodeLocale() {
  if (!replaced_) return;
  unsetenv("LC_ALL");
  if (!replaced_->empty()) setenv("LC_ALL", replaced_->c_str(), 1);
}
// NOLINTEND(concurrency-mt-unsafe)

ScratchFolder::ScratchFolder(const fs::path& parent) {
  std::string name = (parent / "conatus-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot write in " + parent.string());
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace conatus::java
