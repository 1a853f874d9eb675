#include "runtime/platform/windows/command_line.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <optional>
#include <stdexcept>

#include "runtime/platform/windows/api.h"

namespace conatus::platform {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& path) {
  return absl::AsciiStrToLower(path.extension().string());
}

// The alias of a program from the Microsoft Store has attributes, but no status.
std::optional<fs::path> program_at(const fs::path& path) {
  for (const char* extension : {".exe", ".com", ".bat", ".cmd", ""}) {
    const fs::path file = fs::path(path) += extension;
    if (file.has_extension() && (GetFileAttributesW(file.c_str()) & FILE_ATTRIBUTE_DIRECTORY) == 0)
      return fs::absolute(file).make_preferred();
  }
  return std::nullopt;
}

std::vector<fs::path> folders_of_programs() {
  std::wstring text(GetEnvironmentVariableW(L"PATH", nullptr, 0), L'\0');
  text.resize(GetEnvironmentVariableW(L"PATH", text.data(), static_cast<DWORD>(text.size())));
  std::erase(text, L'"');
  const std::vector<std::string> folders = absl::StrSplit(narrow(text), ';', absl::SkipEmpty());
  return {folders.begin(), folders.end()};
}

// Python's own installer makes no python3.exe, and the one that comes with Windows may only open
// the Microsoft Store. So that is the last resort.
std::optional<fs::path> program_on_path(const std::string& name) {
  std::vector<std::string> names = {name};
  if (name == "python3" || name == "python") names = {name, "python", "py"};
  std::optional<fs::path> from_store;
  for (const std::string& each : names) {
    for (const fs::path& folder : folders_of_programs()) {
      const std::optional<fs::path> found = program_at(folder / each);
      if (found && found->parent_path().filename() != "WindowsApps") return found;
      if (!from_store) from_store = found;
    }
  }
  return from_store;
}

// As the C library of a program reads it: a backslash is special only before a quote.
std::string in_quotes(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, '\\') + '"';
}

std::string joined(const std::vector<std::string>& command, const char* special) {
  std::string line;
  for (const std::string& each : command) {
    const bool is_plain = !each.empty() && each.find_first_of(special) == std::string::npos;
    line += (line.empty() ? "" : " ") + (is_plain ? each : in_quotes(each));
  }
  return line;
}

// cmd.exe reads the line first, and no quoting keeps it from obeying some characters.
CommandLine batch_command_line(const std::vector<std::string>& command) {
  for (const std::string& each : command) {
    if (each.find_first_of("\"%\r\n") != std::string::npos)
      throw std::runtime_error("a batch file cannot be given \", % or a line end, as in " + each);
  }
  std::array<wchar_t, MAX_PATH> system = {};
  GetSystemDirectoryW(system.data(), MAX_PATH);
  return {fs::path(system.data()) / "cmd.exe",
          wide("cmd.exe /d /v:off /s /c \"" + joined(command, " \t&|<>^()!,;=") + "\"")};
}

}  // namespace

CommandLine command_line_for(std::vector<std::string> command, const fs::path& folder) {
  const fs::path given = command[0];
  const std::optional<fs::path> program =
      given.has_parent_path() ? program_at(folder / given) : program_on_path(command[0]);
  if (!program) throw std::system_error(make_error_code(std::errc::no_such_file_or_directory));
  command[0] = program->string();
  const std::string extension = extension_of(*program);
  if (extension == ".bat" || extension == ".cmd") return batch_command_line(command);
  if (extension == ".py") {
    if (!program_on_path("python3")) throw std::runtime_error("there is no Python on the PATH");
    command.insert(command.begin(), "python3");
    return command_line_for(std::move(command), folder);
  }
  if (extension != ".exe" && extension != ".com")
    throw std::runtime_error("Windows cannot start it; name the program that runs it first");
  return {*program, wide(joined(command, " \t\n\v\""))};
}

}  // namespace conatus::platform
