// conatus fmt
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>

#include "runtime/platform/signals.h"
#include "runtime/term/meter.h"
#include "stdlib/data/files.h"
#include "tools/check/folders.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/project_request.h"
#include "tools/format/formatter.h"

namespace conatus::engine::cli {
namespace {

namespace fs = std::filesystem;

// A file is listed once, even if several paths lead to it.
std::vector<fs::path> agent_files_in(const std::vector<fs::path>& paths,
                                     syntax::Diagnostics& problems) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    std::error_code ignored;
    const std::size_t known = files.size();
    if (fs::is_directory(path, ignored)) {
      std::ranges::copy_if(check::files_in(path, {}, &problems), std::back_inserter(files),
                           check::is_agent_file);
      if (files.size() == known)
        problems.push_back(syntax::error({}, path.generic_string() + " holds no .asl file"));
    } else if (check::is_agent_file(path)) {
      files.push_back(path);
    } else if (!fs::exists(path, ignored)) {
      problems.push_back(syntax::error({}, "cannot find " + path.generic_string()));
    } else {
      problems.push_back(syntax::error({}, "cannot format " + path.generic_string(),
                                       "only .asl files are formatted; name those, or a folder"));
    }
  }
  std::set<fs::path> seen;
  std::erase_if(files,
                [&](const fs::path& each) { return !seen.insert(data::real_path(each)).second; });
  return files;
}

// Gives nothing if the file cannot be read. Then read_source() says why.
std::optional<std::string> bytes_of_source(const fs::path& path) {
  std::error_code problem;
  const std::uintmax_t size = fs::file_size(path, problem);
  if (problem || size > meter::limits().source) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    return std::nullopt;
  return bytes;
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary | std::ios::in);
  if (file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) file.close();
  if (!file) return {errno != 0 ? errno : EIO, std::generic_category()};
  std::error_code problem;
  fs::resize_file(path, bytes.size(), problem);
  return problem;
}

// Replacing a file would part it from its hard links. So it is written where it is, and a copy of
// the old text stays beside it for as long as the file may be neither old nor new.
void overwrite_linked_file(const fs::path& path, std::string_view old, std::string_view bytes) {
  const platform::BlockedSignals held;
  fs::path copy = fs::path(path) += ".old";
  while (fs::exists(fs::symlink_status(copy))) copy += ".old";
  data::replace_file(copy, "");
  fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write);
  std::string problem;
  try {
    data::replace_file(copy, old);
    if (const std::error_code cause = write_in_place(path, bytes))
      problem = fmt::format("cannot write {}: {}", path.generic_string(), cause.message());
  } catch (const Error& error) {
    problem = error.what();
  }
  if (!problem.empty() && bytes_of_source(path) != old && write_in_place(path, old))
    throw Error(fmt::format("{}; its old text is in {}", problem, copy.generic_string()));
  fs::remove(copy);
  if (!problem.empty()) throw Error(problem);
}

void rewrite_file(const fs::path& path, std::string_view old, std::string_view bytes) {
  // The system would let its administrator write even such a file.
  constexpr fs::perms writable =
      fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
  if ((fs::status(path).permissions() & writable) == fs::perms::none)
    throw Error(fmt::format("cannot write {}: it is read-only", path.generic_string()));
  if (fs::hard_link_count(path) > 1) return overwrite_linked_file(path, old, bytes);
  data::replace_file(path, bytes);
}

class FmtCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.list("files", "PATH", ".asl files, or folders to search for them", paths_);
    options.require("files");
    options.flag("--check", "Change nothing, and exit with status 1 if a file is not formatted",
                 only_checks_);
    declare_limits(options, limits_);
    declare_encoding(options, encoding_);
  }

  int execute() override {
    const meter::Scope scope(limits_);
    Console console;
    syntax::Diagnostics problems;
    const std::vector<fs::path> files = agent_files_in(paths_, problems);
    console.report(problems);
    int status = problems.empty() ? 0 : status_bad_input;
    for (const fs::path& path : files) status = std::max(status, format_file(path, console));
    return console.finish() ? status : std::max(status, status_failed);
  }

 private:
  int format_file(const fs::path& path, Console& console) const {
    const std::optional<std::string> old = bytes_of_source(path);
    syntax::SourceFiles files;
    syntax::Diagnostics problems;
    const syntax::SourceFile* file =
        syntax::read_source(path, encoding_, {}, files, problems,
                            [&](const fs::path& /*same*/) -> const auto& { return old; });
    const std::optional<std::string> bytes =
        file != nullptr && old ? formatting::formatted_bytes(*file, *old, encoding_, problems)
                               : std::nullopt;
    console.report(problems);
    if (!old || !bytes) return status_bad_input;
    if (*bytes == *old) return 0;
    if (only_checks_) {
      console.wrote("", fmt::format("{} is not formatted\n", file->name()));
      return status_failed;
    }
    if (!console.attempt([&] { rewrite_file(path, *old, *bytes); })) return status_failed;
    console.wrote("", fmt::format("formatted {}\n", file->name()));
    console.flush();
    return 0;
  }

  std::vector<fs::path> paths_;
  Limits limits_;
  syntax::Encoding encoding_;
  bool only_checks_ = false;
};

}  // namespace

std::unique_ptr<Command> fmt_command() { return std::make_unique<FmtCommand>(); }

}  // namespace conatus::engine::cli
