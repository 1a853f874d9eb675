#include "tools/testing/discovery.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/syntax/clause_reader.h"
#include "runtime/syntax/decode.h"
#include "runtime/term/text.h"
#include "tools/check/folders.h"
#include "tools/command/mute.h"

namespace conatus::engine::testing {
namespace {

namespace fs = std::filesystem;

fs::path full_form(const fs::path& path) {
  const fs::path full = fs::absolute(path.empty() ? "." : path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

bool is_inside(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);  // There is none to another drive.
  return !way.empty() && *way.begin() != "..";
}

bool has_extension(const fs::path& path, std::string_view extension) {
  return lower_case(path.extension().string()) == extension;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code problem;
  for (fs::directory_iterator entry(folder, problem); !problem && entry != fs::directory_iterator();
       entry.increment(problem)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(entry->path());
  }
  if (problem)
    throw Error(
        fmt::format("cannot read {}: {}", usual_form(folder).generic_string(), problem.message()));
  std::ranges::sort(entries);
  return entries;
}

bool has_test_label(const syntax::Node& plan) {
  const syntax::Node& label = plan.children[syntax::plan_label];
  // Whoever writes @test or @[Test] must be told that it is not @[test].
  const auto says_test = [](const syntax::Node& node) { return lower_case(node.text) == "test"; };
  return says_test(label) || (!label.annotations.empty() &&
                              std::ranges::any_of(label.annotations[0].children, says_test));
}

// A broken file counts if it might have, since leaving it out would look like a pass.
bool holds_tests(const fs::path& path, const syntax::Encoding& encoding) {
  syntax::SourceFiles files;
  syntax::Diagnostics diagnostics;
  const syntax::SourceFile* file = syntax::read_source(path, encoding, {}, files, diagnostics);
  if (file == nullptr) return true;
  if (lower_case(file->text()).find("test") == std::string::npos) return false;
  syntax::ClauseReader reader(*file, diagnostics);
  while (const std::optional<syntax::WrittenClause> clause = reader.next()) {
    if (clause->kind == syntax::ClauseKind::plan && has_test_label(clause->node)) return true;
  }
  return syntax::has_errors(diagnostics);
}

fs::path jason_root_of(const fs::path& file) {
  const std::string text = file.generic_string();
  const std::size_t at = text.rfind("/src/test/jason/");
  return at == std::string::npos ? fs::path() : usual_form(text.substr(0, at + 1));
}

// As for a run, a .jcm file counts only where there is no .mas2j file.
std::vector<fs::path> projects_in(const fs::path& folder) {
  std::vector<fs::path> projects;
  for (const char* extension : {".mas2j", ".jcm"}) {
    if (!projects.empty()) break;
    std::ranges::copy_if(entries_of(folder), std::back_inserter(projects),
                         [&](const fs::path& each) { return has_extension(each, extension); });
  }
  return projects;
}

// The nearest above the file, as far up as `top`.
fs::path project_of(const fs::path& file, const fs::path& top) {
  for (fs::path folder = file.parent_path();; folder = folder.parent_path()) {
    const std::vector<fs::path> projects = projects_in(folder);
    for (const fs::path& project : projects) {
      if (projects.size() == 1 || project.stem() == file.stem()) return project;
    }
    if (!projects.empty()) {
      throw Error(fmt::format(
          "{} could belong to {} or {}; name the project too", usual_form(file).generic_string(),
          usual_form(projects[0]).generic_string(), usual_form(projects[1]).generic_string()));
    }
    if (folder == top || !folder.has_relative_path()) return {};
  }
}

class Search {
 public:
  explicit Search(const cli::ProjectRequest& request) : request_(&request) {}

  std::vector<TestFile> run() && {
    std::vector<fs::path> projects;
    std::vector<fs::path> others;
    for (const fs::path& path : request_->paths) {
      if (!fs::exists(path)) throw Error("cannot find " + path.generic_string());
      (syntax::is_project_file(path) ? projects : others).push_back(full_form(path));
    }
    if (projects.size() > 1 && !others.empty())
      throw Error("name either several projects, or one with the tests to run in it");
    for (const fs::path& project : projects) {
      project_ = project;
      if (others.empty()) add_folder(project.parent_path());
    }
    for (const fs::path& path : others) fs::is_directory(path) ? add_folder(path) : add_named(path);
    return std::move(found_);
  }

 private:
  void add_named(const fs::path& path) {
    if (!has_extension(path, ".asl")) {
      throw Error(fmt::format("cannot test {}: name .asl files, a project file or a folder",
                              usual_form(path).generic_string()));
    }
    look_up_to(path.parent_path());
    add(path);
  }

  void add_folder(const fs::path& folder) {
    look_up_to(folder);
    walk(folder);
    const std::vector<fs::path> projects =
        project_.empty() ? projects_in(folder)
                         : std::vector(folder == project_.parent_path() ? 1 : 0, project_);
    if (projects.size() == 1 && jason_root_of(projects[0]).empty()) add_sources_of(projects[0]);
  }

  void look_up_to(const fs::path& folder) {
    top_ = is_inside(folder, fs::current_path()) ? fs::current_path() : folder;
    // Someone who works inside a project's tests still means that project.
    for (fs::path each = top_; each.has_relative_path(); each = each.parent_path()) {
      if (each.filename() != "tests" && each.filename() != "test") continue;
      top_ = each.parent_path();
      break;
    }
  }

  void walk(const fs::path& folder) {
    for (const fs::path& entry : entries_of(folder)) {
      std::error_code broken_link;
      if (!fs::is_directory(entry, broken_link)) {
        if (has_extension(entry, ".asl") && holds_tests(entry, request_->system.encoding))
          add(entry);
      } else if (!fs::is_symlink(entry) && !check::is_generated(entry)) {
        walk(entry);
      }
    }
  }

  // Its agents may have tests from files outside its folder.
  void add_sources_of(const fs::path& project) {
    cli::Mute mute;
    Session session(mute,
                    {.limits = request_->system.limits, .encoding = request_->system.encoding});
    syntax::Diagnostics ignored = cli::prepare(session, {{project}, request_->plugins});
    const std::optional<syntax::Project>& loaded = session.project();
    if (!loaded) return;
    for (const syntax::AgentDeclaration& agent : loaded->agents) {
      const Program* program = session.system().programs().load(agent.source, "", ignored);
      if (program == nullptr) continue;
      for (const Term& code : program->plans.all()) {
        const Plan& plan = plan_of(code);
        if (is_test(plan))
          add(TestFile{usual_form(plan.span.file->path()), usual_form(project), {}});
      }
    }
  }

  void add(const fs::path& path) {
    TestFile file = {.path = usual_form(path), .jason_root = jason_root_of(path)};
    // Jason runs the tests in that folder without the project.
    const fs::path project =
        project_.empty() && file.jason_root.empty() ? project_of(path, top_) : project_;
    if (!project.empty()) file.project = usual_form(project);
    add(std::move(file));
  }

  void add(TestFile file) {
    const auto is_same = [&](const TestFile& other) {
      return other.path == file.path && other.project == file.project;
    };
    if (std::ranges::none_of(found_, is_same)) found_.push_back(std::move(file));
  }

  const cli::ProjectRequest* request_;
  fs::path project_;  // The one that was named.
  fs::path top_;
  std::vector<TestFile> found_;
};

}  // namespace

std::vector<TestFile> find_test_files(const cli::ProjectRequest& request) {
  try {
    return Search(request).run();
  } catch (const fs::filesystem_error& error) {
    throw Error(
        fmt::format("cannot read {}: {}", error.path1().generic_string(), error.code().message()));
  }
}

fs::path usual_form(const fs::path& path) {
  const fs::path full = full_form(path);
  return is_inside(full, fs::current_path()) ? full.lexically_relative(fs::current_path()) : full;
}

bool is_test(const Plan& plan) {
  const Term annotations = annotations_of(plan.label());
  return std::ranges::any_of(
      Items(annotations), [](const Term& each) { return each.is_atom() && each.text() == "test"; });
}

}  // namespace conatus::engine::testing
