#include "bindings/java/native/compilation.h"

#include <fmt/format.h>

#include <chrono>
#include <fstream>
#include <sstream>

#include "bindings/java/native/wire.h"

namespace conatus::java {
namespace {

std::string bytes_of(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

Value absolute_names(const std::vector<std::filesystem::path>& paths) {
  std::vector<Value> names;
  names.reserve(paths.size());
  for (const std::filesystem::path& each : paths)
    names.emplace_back(std::filesystem::absolute(each).lexically_normal().string());
  return Value::list(std::move(names));
}

// Empty for a user with no home.
std::filesystem::path users_cache() {
  if (const std::string cache = environment_variable("XDG_CACHE_HOME"); cache.starts_with('/'))
    return cache + "/conatus/java";
  const std::string home = environment_variable("HOME");
  return home.empty() ? "" : home + "/.cache/conatus/java";
}

void remove_unused_from(const std::filesystem::path& cache) {
  const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(cache, ignored)) {
    if (entry.last_write_time(ignored) < long_ago) std::filesystem::remove_all(entry, ignored);
  }
}

}  // namespace

Compilation::Compilation(const binding::Project& project)
    : jdk_(Jdk::find()),
      jar_(project.module.parent_path() / "conatus-jason.jar"),
      inputs_(inputs_of(project)) {
  namespace fs = std::filesystem;
  const fs::path cache = users_cache();
  folder_ = cache / key_of(project);
  std::error_code problem;
  if (cache.empty() || !fs::exists(folder_ / "manifest", problem)) {
    std::optional<ScratchFolder> draft;
    try {
      fs::create_directories(cache);
      draft.emplace(cache);
    } catch (const std::system_error&) {
      folder_ = private_cache_.emplace(fs::temp_directory_path()).path();
    }
    compile_into(draft ? draft->path() : folder_, project);
    if (draft) {
      // Whole or not at all. If another run was quicker, what it made is the same.
      if (!fs::exists(folder_ / "manifest", problem)) fs::remove_all(folder_, problem);
      fs::rename(draft->path(), folder_, problem);
      remove_unused_from(cache);
    }
  }
  fs::last_write_time(folder_, fs::file_time_type::clock::now(), problem);
  manifest_ = Reader(bytes_of(folder_ / "manifest")).term();
}

Value Compilation::class_path() const { return absolute_names(inputs_.class_path); }

std::string Compilation::expand(const std::string& class_name, std::string_view directive,
                                std::string_view content) const {
  const ScratchFolder scratch(std::filesystem::temp_directory_path());
  return run_tool(scratch.path(), literal("expand", folder_.string(), class_path(), class_name,
                                          std::string(directive), std::string(content)))
      .text();
}

// By content, so that copies of a project share it, and no clock can fool it.
std::string Compilation::key_of(const binding::Project& project) const {
  const std::hash<std::string> hash;
  std::string all =
      fmt::format("{} {} {:x}", jdk_.version(), project.encoding, hash(bytes_of(jar_)));
  for (const std::filesystem::path& file : inputs_.files)
    all += fmt::format(" {} {:x}", file.filename().string(), hash(bytes_of(file)));
  return fmt::format("{:016x}", hash(all));
}

void Compilation::compile_into(const std::filesystem::path& folder,
                               const binding::Project& project) const {
  static_cast<void>(run_tool(folder, literal("compile", folder.string(), class_path(),
                                             absolute_names(inputs_.sources), project.encoding)));
}

Value Compilation::run_tool(const std::filesystem::path& folder, const Value& request) const {
  const std::filesystem::path asked = folder / "request";
  const std::filesystem::path answered = folder / "manifest";
  std::ofstream(asked, std::ios::binary) << Writer().term(request).bytes();
  if (!jdk_.run({"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
                 "-XX:CompressedClassSpaceSize=128m", "-Djava.awt.headless=true",
                 "-Dfile.encoding=UTF-8", "-cp", jar_.string(), "conatus.build.Tool",
                 asked.string(), answered.string()}))
    throw Error(fmt::format("the JDK in {} failed to run", jdk_.home().string()));
  std::filesystem::remove(asked);
  return Reader(bytes_of(answered)).term();
}

}  // namespace conatus::java
