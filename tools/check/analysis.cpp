// Works out which projects the paths stand for, and runs every check on each.
#include "tools/check/analysis.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "runtime/syntax/paths.h"
#include "tools/check/checks.h"
#include "tools/check/folders.h"
#include "tools/check/index.h"
#include "tools/check/survey.h"

namespace conatus::engine::check {
namespace {

namespace fs = std::filesystem;

using Surveys = std::list<Survey>;

class Gatherer {
 public:
  Gatherer(const Request& request, Surveys& surveys) : request_(&request), surveys_(&surveys) {}

  // Gives what is wrong with the paths themselves.
  syntax::Diagnostics gather() {
    for (const fs::path& path : request_->paths) sort_out(path);
    std::vector<fs::path> agents;
    for (const fs::path& path : named_) {
      if (!is_reached(path) && !add_project_of(path)) agents.push_back(path);
    }
    if (!agents.empty()) surveys_->emplace_back(*request_).load_agents(agents);
    add_parts();
    return std::move(problems_);
  }

 private:
  void sort_out(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      add_folder(path);
    } else if (is_project_file(path)) {
      add_project(path);
    } else if (is_agent_file(path)) {
      named_.push_back(path);
    } else if (!fs::exists(path, ignored)) {
      problems_.push_back(syntax::error({}, "cannot find " + path.generic_string()));
    } else {
      problems_.push_back(syntax::error({}, "cannot check " + path.generic_string(),
                                        "name .mas2j or .jcm files, .asl files or folders"));
    }
  }

  void add_folder(const fs::path& folder) {
    for (const fs::path& path : sources_in(folder, problems_)) {
      if (is_project_file(path)) add_project(path);
      if (is_agent_file(path)) found_.push_back(path);
    }
  }

  void add_project(const fs::path& path) {
    if (projects_.insert(identity_of(path)).second)
      surveys_->emplace_back(*request_).load_project(path, request_->loads_project_plugins);
  }

  // Only a project that turns out to reach the file gets to load its plugins.
  bool add_project_of(const fs::path& file) {
    for (const fs::path& path : projects_above(file)) {
      Survey& survey = surveys_->emplace_back(*request_);
      survey.load_project(path, false);
      const bool reaches = survey.reaches(identity_of(file));
      const bool must_reload = survey.skipped_plugins() && request_->loads_project_plugins;
      if (!reaches || must_reload) surveys_->pop_back();
      if (reaches && must_reload) add_project(path);
      if (reaches) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_reached(const fs::path& path) const {
    const std::string identity = identity_of(path);
    return std::ranges::any_of(*surveys_,
                               [&](const Survey& each) { return each.reaches(identity); });
  }

  // A file that another includes is checked as a part of that, whichever is found first.
  void add_parts() {
    std::vector<std::pair<fs::path, Surveys::iterator>> parts;
    for (const fs::path& path : found_) {
      if (is_reached(path)) continue;
      Survey& survey = surveys_->emplace_back(*request_);
      survey.load_part(path);
      std::erase_if(parts, [&](const auto& part) {
        if (!survey.reaches(identity_of(part.first))) return false;
        surveys_->erase(part.second);
        return true;
      });
      parts.emplace_back(path, std::prev(surveys_->end()));
    }
  }

  const Request* request_;
  Surveys* surveys_;
  std::vector<fs::path> named_;
  std::vector<fs::path> found_;
  std::set<std::string> projects_;
  syntax::Diagnostics problems_;
};

// What needs Java is said once, and is no mistake in the program.
void report_loading(syntax::Diagnostics diagnostics, Findings& findings) {
  tidy_up(diagnostics);
  for (syntax::Diagnostic& each : diagnostics) {
    const bool is_java = is_about_java(each);
    if (is_java) each.severity = syntax::Severity::note;
    findings.add(is_java ? Check::needs_java : Check::load, std::move(each));
  }
}

}  // namespace

Analysis analyse(const Request& request) {
  const auto surveys = std::make_shared<Surveys>();
  Findings findings;
  report_loading(Gatherer(request, *surveys).gather(), findings);
  if (surveys->empty()) surveys->emplace_back(request);
  Analysis analysis = {.library = surveys->front().model().library,
                       .operations = surveys->front().model().operations,
                       .percepts = surveys->front().model().percepts,
                       .storage = surveys};
  std::size_t number = 0;
  for (Survey& survey : *surveys) {
    Model& model = survey.model();
    const CallGraph calls(model);
    check_compilation(model, request.wants_listing ? &analysis.listing : nullptr);
    check_actions(model, findings);
    check_names(model, calls, findings);
    check_messages(model, findings);
    check_variables(model, findings);
    check_hidden_plans(model, findings);
    check_recursion(model, findings);
    check_phases(model, findings);
    check_replacements(model, findings);
    read_comments(model, findings);
    report_loading(model.diagnostics, findings);
    if (request.wants_index) add_to_index(model, analysis.files);
    if (request.wants_graph) analysis.graph += calls.graph().to_dot(fmt::format("p{}", ++number));
  }
  if (request.wants_graph) {
    analysis.graph =
        fmt::format("digraph calls {{\n  rankdir=LR;\n  node [shape=box];\n{}}}\n", analysis.graph);
  }
  analysis.findings = findings.take();
  return analysis;
}

}  // namespace conatus::engine::check
