// Actions on files. A relative path starts at the project's folder.
#include "stdlib/core/files.h"

#include <algorithm>
#include <filesystem>

#include "conatus/value.h"
#include "runtime/agent/introspection.h"
#include "runtime/syntax/paths.h"
#include "runtime/system/system.h"
#include "runtime/term/print.h"
#include "stdlib/core/core.h"
#include "stdlib/core/regex.h"
#include "stdlib/data/files.h"

namespace conatus::engine::core {
namespace {

namespace fs = std::filesystem;

bool list_files(Call& call) {
  const fs::path written(call.string(0));
  const std::string_view pattern = call.size() == 3 ? call.string(1) : ".*";
  std::error_code problem;
  fs::path folder = system_of(call).programs().base_folder() / written;
  if (!fs::is_directory(folder, problem)) folder = written;
  std::vector<Term> files;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              problem);
       !problem && entry != fs::recursive_directory_iterator(); entry.increment(problem)) {
    std::error_code ignored;
    if (!entry->is_regular_file(ignored) ||
        !matches_whole(entry->path().filename().string(), pattern))
      continue;
    files.push_back(Term::string((written / entry->path().lexically_relative(folder)).string()));
  }
  sort_unique(files);
  return call.unify(call.last(), make_list(files));
}

// Loading the file gives the plan its place and, if it had none of its own, a label.
Term as_written(const Term& plan) {
  std::vector<Term> kept = Items(annotations_of(without_own_source(plan[label_part]))).to_vector();
  std::erase_if(kept,
                [](const Term& each) { return is_literal(each) && functor_of(each).is("url"); });
  const bool is_made_up = functor_of(plan[label_part]).text().starts_with("p__");
  return relabelled(plan, is_made_up && kept.empty()
                              ? known("nolabel")
                              : with_annotations(core_of(plan[label_part]), make_list(kept)));
}

std::string source_of(Agent& agent, Items goals) {
  std::string text = "// Saved by conatus, format 1: plain AgentSpeak.\n\n";
  for (const Sequence* sequence : agent.beliefs().sequences()) {
    for (Cursor cursor(*sequence); !cursor.done(); cursor.advance()) {
      const Sequence::Entry& entry = cursor.entry();
      // source(self) is implied only where it is the one source.
      Term belief = entry.is_code() ? rule_term(rule_of(entry.payload))
                                    : Annotations::unpack(entry.payload).on(entry.head);
      if (std::ranges::count_if(Items(annotations_of(belief)), is_source) == 1)
        belief = without_own_source(belief);
      text += to_string(belief, Style::source) + ".\n";
    }
  }
  text += "\n";
  for (const Term& goal : goals) text += "!" + to_string(goal, Style::source) + ".\n";
  text += "\n";
  for (const Term& code : agent.plans().all()) {
    text += to_string(as_written(plan_term(plan_of(code))), Style::source);
    text += plan_of(code).sub_plans.empty() ? ".\n" : "\n";
  }
  return text;
}

bool save_agent(Call& call) {
  const std::string_view file = call.name(0);
  const Term no_goals = Term::nil();
  const std::string text =
      source_of(agent_of(call), call.size() > 1 ? call.list(1) : Items(no_goals));
  save_source(system_of(call), file, text);
  return true;
}

}  // namespace

void save_source(System& system, std::string_view file, std::string_view text) {
  if (Leader* leader = system.leader()) return leader->save_source(file, text);
  try {
    data::replace_file(system.programs().base_folder() / syntax::portable_path(file), text);
  } catch (const Error& error) {
    throw ActionError("internal_action", error.what(), 0);
  }
  system.forget_files();
}

void install_files(Library& library) {
  library.action(".list_files(+Folder, ?PatternOrFiles[, ?Files])", Touches::serial,
                 centrally<list_files>, R"(
      Files are those under Folder whose names match a regular expression, sorted.
      > .save_agent("saved.asl"); .list_files(".", ".*saved.*", Files); .print(Files)
      ["./saved.asl"])");
  library.action(".save_agent(+File[, +Goals])", Touches::serial, save_agent, R"(
      Writes this agent's beliefs and plans, and any initial Goals, as AgentSpeak.
      > !save.
      > +!save <- +age(7); .save_agent("saved.asl", [recall]); .create_agent(ann, "saved.asl").
      > +!recall : age(N) <- .print(N).
      [ann] 7)");
}

}  // namespace conatus::engine::core
