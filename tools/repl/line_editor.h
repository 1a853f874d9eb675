// Reads lines from a terminal, with history and completion.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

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

  // With libedit, or on Windows with the console's own editing. Throws Error.
  [[nodiscard]] static std::unique_ptr<LineEditor> open(Vocabulary vocabulary);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  virtual ~LineEditor() = default;

  [[nodiscard]] virtual Line read(std::string prompt) = 0;
  // Shows the prompt until a key is pressed, and then rubs it out. Gives 0 at the end of input.
  [[nodiscard]] virtual char read_key(std::string_view prompt) = 0;

 protected:
  // What Tab does after this much of a line.
  struct Completion {
    std::string more;
    std::vector<std::string> words;  // Those that fit.
  };

  explicit LineEditor(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)) {}

  [[nodiscard]] Completion completion_of(const std::string& typed) const;
  static void show(std::string_view text);

 private:
  Vocabulary vocabulary_;
};

}  // namespace conatus::engine::repl
