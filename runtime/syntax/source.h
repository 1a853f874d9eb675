// Source text, and places in it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace conatus::engine::syntax {

struct Position {
  std::uint32_t line = 0;    // From 1.
  std::uint32_t column = 0;  // From 1, in characters.
};

// Bytes that are no characters in a file's encoding. The text has U+FFFD for each run of them.
struct StrayBytes {
  std::vector<std::uint32_t> offsets;
  std::string encoding;
  bool has_byte_order_mark = false;
};

// A decoded file: UTF-8, with "\n" line ends.
class SourceFile {
 public:
  SourceFile(std::string name, std::filesystem::path path, std::string text, StrayBytes stray = {});

  // What messages call the file.
  [[nodiscard]] const std::string& name() const { return name_; }
  // Empty for text that did not come from a file.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] std::string take_text() && { return std::move(text_); }
  [[nodiscard]] const StrayBytes& stray_bytes() const { return stray_; }
  [[nodiscard]] Position position(std::uint32_t offset) const;
  // Without its line end; empty past the last line.
  [[nodiscard]] std::string_view line(std::uint32_t number) const;

 private:
  std::string name_;
  std::filesystem::path path_;
  std::string text_;
  StrayBytes stray_;
  std::vector<std::uint32_t> line_starts_;
};

// Keeps files at fixed addresses for as long as spans point into them.
using SourceFiles = std::list<SourceFile>;

// The bytes [begin, end) of a file. Code made at run time has no file.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

}  // namespace conatus::engine::syntax
