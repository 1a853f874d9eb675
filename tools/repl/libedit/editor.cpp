#include <fmt/format.h>
#include <histedit.h>

#include <cstdio>
#include <cstdlib>

#include "conatus/value.h"
#include "runtime/platform/machine.h"
#include "stdlib/data/files.h"
#include "tools/repl/line_editor.h"

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads or sets the environment or the locale.
namespace conatus::engine::repl {
namespace {

std::filesystem::path usual_history_file() {
  for (const auto& [variable, below] :
       {std::pair{"XDG_STATE_HOME", "."}, {"HOME", ".local/state"}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder == '/')
      return std::filesystem::path(folder) / below / "conatus" / "history";
  }
  return {};
}

class Libedit final : public LineEditor {
 public:
  explicit Libedit(Vocabulary vocabulary);
  Libedit(const Libedit&) = delete;
  Libedit& operator=(const Libedit&) = delete;
  ~Libedit() override;

  Line read(std::string prompt) override;
  char read_key(std::string_view prompt) override;

 private:
  static Libedit& owner(EditLine* editor);
  unsigned char complete();
  void remember(const std::string& line);

  EditLine* editor_ = nullptr;
  History* history_ = nullptr;
  std::filesystem::path history_file_;  // Empty if there is nowhere to keep it.
  std::string prompt_;
  bool is_cancelled_ = false;
};

Libedit::Libedit(Vocabulary vocabulary)
    : LineEditor(std::move(vocabulary)), history_file_(usual_history_file()) {
  constexpr int most_remembered = 1000;
  platform::use_utf8_locale();  // In the C locale libedit would drop all but ASCII.
  editor_ = el_init("conatus", stdin, stdout, stderr);
  if (editor_ == nullptr) throw Error("cannot use this terminal");
  history_ = history_init();
  HistEvent event;
  history(history_, &event, H_SETSIZE, most_remembered);
  history(history_, &event, H_SETUNIQUE, 1);
  if (!history_file_.empty()) history(history_, &event, H_LOAD, history_file_.c_str());

  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return owner(editor).prompt_.data(); });
  el_wset(
      editor_, EL_ADDFN, L"complete", L"Complete the word",
      +[](EditLine* editor, wint_t /*key*/) { return owner(editor).complete(); });
  el_wset(
      editor_, EL_ADDFN, L"cancel", L"Abandon the input",
      +[](EditLine* editor, wint_t /*key*/) -> unsigned char {
        owner(editor).is_cancelled_ = true;
        return CC_EOF;
      });
  // While a line is edited, Ctrl-C is a key like any other, and not a signal.
  el_set(editor_, EL_SETTY, "-d", "-intr", nullptr);
  el_set(editor_, EL_BIND, "^C", "cancel", nullptr);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_source(editor_, nullptr);
}

Libedit::~Libedit() {
  el_end(editor_);
  history_end(history_);
}

Libedit& Libedit::owner(EditLine* editor) {
  void* data = nullptr;
  el_get(editor, EL_CLIENTDATA, &data);
  return *static_cast<Libedit*>(data);
}

Line Libedit::read(std::string prompt) {
  prompt_ = std::move(prompt);
  is_cancelled_ = false;
  el_set(editor_, EL_PREP_TERM, 1);  // Before the prompt shows, so that no key is misread.
  int count = 0;
  const char* text = el_gets(editor_, &count);
  if (is_cancelled_ || text == nullptr) {
    show(is_cancelled_ ? "^C\n" : "\n");
    return {is_cancelled_ ? Line::Kind::cancelled : Line::Kind::end, ""};
  }
  std::string line = text;
  if (line.ends_with('\n')) line.pop_back();
  if (!line.empty()) remember(line);
  return {Line::Kind::text, std::move(line)};
}

// A history that cannot be saved is no reason to stop.
void Libedit::remember(const std::string& line) {
  HistEvent event;
  history(history_, &event, H_ENTER, line.c_str());
  if (history_file_.empty()) return;
  // In libedit's format. Its own writer empties the file first, and notices no failure.
  std::string text = "_HiStOrY_V2_\n";
  for (int order = H_LAST; history(history_, &event, order) != -1; order = H_PREV) {
    for (const char each : std::string_view(event.str)) {
      const bool is_plain = each != '\\' && static_cast<unsigned char>(each) > ' ';
      text += is_plain ? std::string(1, each) : fmt::format("\\{:03o}", static_cast<int>(each));
    }
    text += '\n';
  }
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::create_directories(history_file_.parent_path(), ignored);
  try {
    data::replace_file(history_file_, text);
    fs::permissions(history_file_, fs::perms::owner_read | fs::perms::owner_write, ignored);
  } catch (const Error& error) {
    show(fmt::format("warning: {}, so this history will not be kept\n", error.what()));
    history_file_.clear();
  }
}

char Libedit::read_key(std::string_view prompt) {
  el_set(editor_, EL_PREP_TERM, 1);
  show(prompt);
  char key = 0;
  if (el_getc(editor_, &key) != 1) key = 0;
  el_set(editor_, EL_PREP_TERM, 0);
  show(fmt::format("\r{:{}}\r", "", prompt.size()));
  return key;
}

unsigned char Libedit::complete() {
  const LineInfo& line = *el_line(editor_);
  const auto [more, words] = completion_of({line.buffer, line.cursor});
  if (!more.empty()) return el_insertstr(editor_, more.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  if (words.empty()) return CC_ERROR;
  if (words.size() > 1) show(fmt::format("\n{}\n", fmt::join(words, "  ")));
  return words.size() > 1 ? CC_REDISPLAY : CC_NORM;
}

}  // namespace

std::unique_ptr<LineEditor> LineEditor::open(Vocabulary vocabulary) {
  return std::make_unique<Libedit>(std::move(vocabulary));
}

}  // namespace conatus::engine::repl
// NOLINTEND(concurrency-mt-unsafe)
