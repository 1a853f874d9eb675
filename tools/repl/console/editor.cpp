#include <fmt/format.h>

#include "runtime/platform/windows/console.h"
#include "tools/repl/line_editor.h"

namespace conatus::engine::repl {
namespace {

class ConsoleEditor final : public LineEditor {
 public:
  explicit ConsoleEditor(Vocabulary vocabulary) : LineEditor(std::move(vocabulary)) {}

  Line read(std::string prompt) override {
    using Key = platform::ConsoleLine::Key;
    show(prompt);
    platform::ConsoleLine line = platform::read_console_line("");
    for (; line.ended_by == Key::tab; line = platform::read_console_line(line.text)) {
      const auto [more, words] = completion_of(line.text);
      line.text += more;
      if (more.empty() && words.size() > 1) show(fmt::format("\n{}\n", fmt::join(words, "  ")));
      show("\r\x1b[K" + prompt + line.text);
    }
    if (line.ended_by == Key::enter) return {Line::Kind::text, std::move(line.text)};
    show(line.ended_by == Key::ctrl_c ? "^C\n" : "\n");
    return {line.ended_by == Key::ctrl_c ? Line::Kind::cancelled : Line::Kind::end, ""};
  }

  char read_key(std::string_view prompt) override {
    show(prompt);
    const char key = platform::read_console_key();
    show("\r\x1b[K");
    return key;
  }
};

}  // namespace

std::unique_ptr<LineEditor> LineEditor::open(Vocabulary vocabulary) {
  return std::make_unique<ConsoleEditor>(std::move(vocabulary));
}

}  // namespace conatus::engine::repl
