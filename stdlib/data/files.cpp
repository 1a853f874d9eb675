#include "stdlib/data/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "conatus/value.h"

namespace conatus::data {

void replace_file(const std::filesystem::path& path, std::string_view text) {
  namespace fs = std::filesystem;
  std::error_code problem;
  // Renaming would replace a link or a device, rather than write to it.
  const fs::path real = fs::exists(path, problem) ? fs::canonical(path, problem) : path;
  const bool is_special = fs::exists(path, problem) && !fs::is_regular_file(real, problem);
  const fs::path draft =
      is_special ? path : fs::path(fmt::format("{}.{}.part", real.string(), getpid()));
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  problem = file ? std::error_code() : std::error_code(errno, std::generic_category());
  if (!problem && !is_special) fs::rename(draft, real, problem);
  if (!problem) return;
  std::error_code ignored;
  if (!is_special) fs::remove(draft, ignored);
  throw Error(fmt::format("cannot write {}: {}", path.string(), problem.message()));
}

}  // namespace conatus::data
