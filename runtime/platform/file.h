// What std::filesystem and the streams cannot do. Failures are thrown as std::system_error.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace conatus::platform {

using Descriptor = int;
inline constexpr Descriptor standard_input = 0;
inline constexpr Descriptor standard_output = 1;
inline constexpr Descriptor standard_error = 2;
inline constexpr std::array standard_output_paths = {"/dev/stdout", "/dev/stderr"};

// Owns a descriptor, which programs that we start do not inherit.
class File {
 public:
  File() = default;
  explicit File(Descriptor descriptor) : descriptor_(descriptor) {}
  File(File&& other) noexcept : descriptor_(other.release()) {}
  File& operator=(File other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  // For a device, a pipe or a name of one of our descriptors.
  [[nodiscard]] static File open_stream(const std::filesystem::path& path);
  // Nothing if the name is taken. It gets the owner and mode of `original`, which must be writable.
  [[nodiscard]] static std::optional<File> create(const std::filesystem::path& path,
                                                  const std::filesystem::path* original);
  // For writing and reading back. It is gone once it is closed, however the process ends.
  [[nodiscard]] static File temporary();
  // Nothing if another process has the lock. Its holder may remove the file. No child inherits it.
  [[nodiscard]] static std::optional<File> lock(const std::filesystem::path& path);
  // From now on, whatever else writes to standard output reaches standard error.
  [[nodiscard]] static File take_standard_output();

  [[nodiscard]] Descriptor descriptor() const { return descriptor_; }
  [[nodiscard]] Descriptor release() { return std::exchange(descriptor_, -1); }
  void rewind() const;
  void sync() const;
  void close();

 private:
  Descriptor descriptor_ = -1;
};

// In one step, whether or not there is a file at `to`. Gives why not.
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& from,
                                          const std::filesystem::path& to);
// Writes all of `text`, or gives why not. `text` is left as what was not written.
[[nodiscard]] std::error_code write_all(Descriptor output, std::string_view& text);
// Adds what has come to `text`. Gives false at the end of the input.
[[nodiscard]] bool read_some(Descriptor input, std::string& text);
// The indexes of those that have input, or have ended. A signal cuts the wait short.
std::vector<std::size_t> await_input(std::span<const Descriptor> inputs,
                                     std::optional<std::chrono::milliseconds> limit);
[[nodiscard]] bool is_terminal(Descriptor descriptor);
// For a program, first of all. Each then exists and passes bytes as they are, and a terminal takes
// UTF-8 and colours.
void prepare_standard_streams();

// That of /proc/self/fd/1, to which /dev/stdout leads, is 1.
[[nodiscard]] std::optional<Descriptor> descriptor_named(const std::filesystem::path& path);
// Whether it names a device in any folder, or with no file at all, as NUL does on Windows.
[[nodiscard]] bool is_reserved_name(const std::filesystem::path& path);
// With *, ? and [...], as in a shell.
[[nodiscard]] bool matches_wildcards(const std::string& name, const std::string& pattern);
// The files that an argument's wildcards stand for, if the system's shells leave that to us.
[[nodiscard]] std::vector<std::filesystem::path> paths_of_argument(const std::string& argument);

// In nanoseconds, and only to compare.
[[nodiscard]] std::int64_t written_at(const std::filesystem::path& path);

// Any later edit gives a file another version.
struct FileVersion {
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t changed_at = 0;  // In nanoseconds.

  bool operator==(const FileVersion&) const = default;
};

// Nothing if the file is gone, or has changed so lately that the next edit could get the same time.
[[nodiscard]] std::optional<FileVersion> version_of(const std::filesystem::path& path);

// For this folder: gives the result of a system call, unless that is a failure.
int checked(int result);

}  // namespace conatus::platform
