// Reads lines from a terminal, with history and completion.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

struct editline;  // NOLINT(readability-identifier-naming)
struct history;   // NOLINT(readability-identifier-naming)

namespace conatus::engine::repl {

struct Line {
  enum class Kind : std::uint8_t { text, cancelled, end };

  Kind kind = Kind::text;
  std::string text;
};

class LineEditor {
 public:
  // Gives the words that could follow this much of a line.
  using Vocabulary = std::function<std::vector<std::string>(std::string_view before)>;

  explicit LineEditor(Vocabulary vocabulary);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  [[nodiscard]] Line read(std::string prompt);
  // Shows the prompt until a key is pressed, and then rubs it out. Gives 0 at the end of input.
  [[nodiscard]] char read_key(std::string_view prompt);

 private:
  static LineEditor& owner(editline* editor);
  unsigned char complete();
  void remember(const std::string& line);

  Vocabulary vocabulary_;
  editline* editor_ = nullptr;
  struct history* history_ = nullptr;
  std::filesystem::path history_file_;  // Empty if there is nowhere to keep it.
  std::string prompt_;
  bool is_cancelled_ = false;
};

}  // namespace conatus::engine::repl
