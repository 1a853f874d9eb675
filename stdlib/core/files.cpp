// Actions on files. A relative path starts at the project's folder.
#include "stdlib/core/files.h"

#include <filesystem>

#include "conatus/value.h"
#include "runtime/syntax/paths.h"
#include "runtime/system/system.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/regex.h"
#include "stdlib/core/saving.h"
#include "stdlib/data/files.h"

namespace conatus::engine::core {
namespace {

namespace fs = std::filesystem;

bool list_files(Call& call) {
  const fs::path written(path_of(call, 0));
  const std::string_view pattern = call.size() == 3 ? call.string(1) : ".*";
  const syntax::Loader& loader = system_of(call).programs().loader();
  std::error_code problem;
  fs::path folder = system_of(call).programs().base_folder() / written;
  if (!fs::is_directory(folder, problem) && fs::is_directory(written, problem)) {
    loader.note_listing(folder / ".", pattern, {});
    folder = written;
  }
  // The watcher gets what the plan gets, since a second look might find more.
  const std::vector<fs::path> found = files_under(folder, pattern);
  loader.note_listing(folder, pattern, found);
  std::vector<Term> files;
  files.reserve(found.size());
  for (const fs::path& file : found)
    files.push_back(Term::string((written / file.lexically_relative(folder)).generic_string()));
  sort_unique(files);
  return call.unify(call.last(), make_list(files));
}

bool save_agent(Call& call) {
  const std::string_view file = path_of(call, 0);
  const Term no_goals = Term::nil();
  const std::string text =
      saved_source(agent_of(call), call.size() > 1 ? call.list(1) : Items(no_goals));
  save_source(system_of(call), file, text);
  return true;
}

}  // namespace

std::vector<fs::path> files_under(const fs::path& folder, std::string_view pattern) {
  constexpr std::size_t steps_per_file = 200;
  std::vector<fs::path> files;
  std::error_code problem;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                              problem);
       !problem && entry != fs::recursive_directory_iterator(); entry.increment(problem)) {
    meter::tick(steps_per_file);
    std::error_code ignored;
    if (entry->is_regular_file(ignored) &&
        matches_whole(entry->path().filename().string(), pattern))
      files.push_back(entry->path());
  }
  return files;
}

void write_file(System& system, const fs::path& name, std::string_view text) {
  const fs::path path = system.programs().base_folder() / name;
  if (!system.is_replaying()) data::replace_file(path, text);
  system.programs().loader().note_written(path);
  system.programs().expire_checks();
}

void save_source(System& system, std::string_view file, std::string_view text) {
  if (Leader* leader = system.leader()) return leader->save_source(file, text);
  try {
    write_file(system, syntax::portable_path(file), text);
  } catch (const Error& error) {
    throw ActionError("internal_action", error.what(), 0);
  }
  system.note_source_written();
}

void install_files(Library& library) {
  library.action(".list_files(+Folder, ?PatternOrFiles[, ?Files])", Touches::serial,
                 centrally<list_files>, R"(
      Gives a sorted list of the files under Folder.
      - `.list_files(Folder, Pattern, Files)` gives only those whose names match the regular
        expression Pattern.
      > .save_agent("saved.asl"); .list_files(".", ".*saved.*", Files); .print(Files)
      ["./saved.asl"])");
  library.action(".save_agent(+File[, +Goals])", Touches::serial, save_agent, R"(
      Writes this agent's beliefs and plans to File, as AgentSpeak. Goals is a list of initial goals
      for that file.
      > !save.
      > +!save <- +age(7); .save_agent("saved.asl", [recall]); .create_agent(ann, "saved.asl").
      > +!recall : age(N) <- .print(N).
      [ann] 7)");
}

}  // namespace conatus::engine::core
