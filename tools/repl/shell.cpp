#include "tools/repl/shell.h"

#include <fmt/format.h>

#include <iostream>

#include "runtime/agent/knowledge.h"
#include "runtime/interface/agent_access.h"
#include "runtime/platform/file.h"
#include "runtime/syntax/parser.h"
#include "tools/command/command.h"
#include "tools/command/signals.h"
#include "tools/repl/listings.h"

namespace conatus::engine::repl {

Shell::Shell(const SystemOptions& options) : driver_(console_, options, [this] { converse(); }) {}

int Shell::run(const cli::ProjectRequest& request) {
  const meter::Scope scope(request.system.limits);
  if (!driver_.load(request)) return cli::status_bad_input;
  if (platform::is_terminal(platform::standard_input) &&
      platform::is_terminal(platform::standard_output)) {
    editor_ = LineEditor::open([this](std::string_view before) { return words_after(before); });
    write("Nothing has run yet. Type a query, +belief, !goal or a plan; :help lists the rest.\n");
  }
  const int status = driver_.run(editor_ != nullptr);
  return console_.finish() ? status : cli::status_failed;
}

void Shell::converse() {
  while (!driver_.is_going_on()) {
    const std::optional<Entry> entry = read_entry();
    if (!entry || cli::is_cut_short()) return driver_.quit();
    try {
      carry_out(*entry);
    } catch (...) {
      if (cli::is_cut_short()) return driver_.quit();
      const std::string place = editor_ ? "" : fmt::format("line {}: ", first_line_);
      driver_.reported(syntax::error({}, place + cli::describe_exception()));
    }
  }
}

Line Shell::read_line(bool is_continuation) {
  console_.flush();
  if (cli::is_cut_short()) return {Line::Kind::end, ""};
  ++lines_read_;
  const std::string& name = driver_.current();
  if (editor_)
    return editor_->read(is_continuation ? fmt::format("{:>{}}| ", "", name.size()) : name + "> ");
  Line line;
  if (!std::getline(std::cin, line.text)) line.kind = Line::Kind::end;
  return line;
}

std::optional<Entry> Shell::read_entry() {
  first_line_ = lines_read_ + 1;
  for (std::string typed;;) {
    const Line line = read_line(!typed.empty());
    if (line.kind == Line::Kind::cancelled) return Entry();
    if (line.kind == Line::Kind::end && typed.empty()) return std::nullopt;
    typed += line.text + "\n";
    Entry entry = classify(typed);
    if (entry.is_complete || line.kind == Line::Kind::end) return entry;
  }
}

void Shell::carry_out(const Entry& entry) {
  switch (entry.kind) {
    case Entry::Kind::nothing:
      return;
    case Entry::Kind::command:
      return obey(entry.text);
    case Entry::Kind::query:
      if (entry.text.starts_with('?')) return ask(entry.text.substr(1));
      return has_effects(entry.text) ? run_body(entry.text) : ask(entry.text);
    case Entry::Kind::belief:
      return change_belief(entry.text);
    case Entry::Kind::body:
      return run_body(entry.text);
    case Entry::Kind::rule:
    case Entry::Kind::plan:
    case Entry::Kind::directive:
      return add_clause(entry);
  }
}

// Such an action may wait, or touch the system, which only an intention can do.
bool Shell::has_effects(const std::string& formula) {
  std::string problem;
  const std::optional<syntax::Node> node = syntax::parse_term(formula, problem);
  if (!node || node->kind != syntax::Kind::literal || !syntax::is_dotted(node->text)) return false;
  const Library& library = agent().library();
  const Action* action = library.find_action(node->text);
  if (action == nullptr) {
    const std::string help = library.suggestion(node->text);
    throw Error(
        fmt::format("unknown internal action {}{}{}", node->text, help.empty() ? "" : "; ", help));
  }
  if (action->touches == Touches::serial) return true;
  // Only Jason's own, whose names start with the dot, make their caller wait or send messages.
  return action->touches != Touches::nothing && action->run != nullptr && !action->backtracks &&
         node->text.starts_with('.');
}

void Shell::ask(const std::string& formula) {
  constexpr char ctrl_c = 3;
  Agent& asked = agent();
  bool wants_all = !editor_;
  bool has_answer = false;
  bool wants_more = true;
  static_cast<void>(Driver::take_interrupt());
  agent_access().query(asked, formula, [&](const inspect::NamedValues& values, bool has_variables) {
    has_answer = true;
    driver_.show_output(asked);
    write(values.empty() ? "true\n" : equations(values) + "\n");
    wants_more = has_variables;
    if (wants_more && !wants_all && editor_) {
      console_.flush();
      const char key = editor_->read_key("; for the next, a for all, Enter to stop");
      wants_all = key == 'a';
      wants_more = key != ctrl_c && (wants_all || key == ';' || key == ' ');
    }
    if (Driver::take_interrupt()) {
      write("\ninterrupted\n");
      wants_more = false;
    }
    return wants_more && !cli::is_cut_short();
  });
  driver_.show_output(asked);
  if (!has_answer) write("false\n");
  if (has_answer && wants_more && editor_ && !cli::is_cut_short()) write("no more answers\n");
}

void Shell::run_body(const std::string& body) {
  if (!driver_.intend(agent(), source_name(), body)) return;
  driver_.is_stopped() ? write("it will start when the run goes on\n") : driver_.settle();
}

void Shell::change_belief(const std::string& change) {
  Agent& believer = agent();
  agent_access().change(believer, [&] {
    const auto apply =
        change.starts_with('+') ? agent_access::add_belief : agent_access::remove_belief;
    apply(believer, driver_.session().translator(), Value::code(change.substr(1)));
  });
  if (!driver_.is_stopped() && !driver_.has_ended()) driver_.settle();
}

std::string Shell::source_name() const { return fmt::format("line{}", first_line_); }

void Shell::add_clause(const Entry& entry) {
  Agent& learner = agent();
  const std::string name = source_name();
  std::string source = entry.text + (entry.kind == Entry::Kind::directive ? "" : ".");
  // A plan that had to be given a label later would lose its place.
  if (entry.kind == Entry::Kind::plan && !source.starts_with('@'))
    source = "@" + name + " " + source;
  const Program* program = driver_.compile(name, source);
  if (program == nullptr) return;
  agent_access().change(learner, [&] {
    // At the end, so that rules are tried in the order in which they were typed.
    if (entry.kind == Entry::Kind::rule && program->written_beliefs.size() == 1)
      return knowledge::add_belief(
          learner, knowledge::parse(learner, "{" + entry.text + "}", syntax::parse_term), false);
    for (const Term& code : program->plans.all()) {
      const Term& label = plan_of(code).label();
      const Term old = learner.plans().labelled(label);
      if (!old.is_empty() && !functor_of(label).text().starts_with("p__"))
        learner.plans().remove(old);
    }
    knowledge::include(learner, *program);
  });
}

}  // namespace conatus::engine::repl
