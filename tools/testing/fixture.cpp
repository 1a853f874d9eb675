#include "tools/testing/fixture.h"

#include <fmt/format.h>

#include "agents/built_in.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"

namespace conatus::engine::testing {
namespace {

// Such as @test, @[Test] or @[test(fast)].
bool is_nearly_test(const Plan& plan) {
  const auto says_test = [](const Term& term) {
    const std::string text = lower_case(abridged(term));
    return text.substr(0, text.find_first_of("([")) == "test";
  };
  const Term annotations = annotations_of(plan.label());
  return says_test(plan.label()) || std::ranges::any_of(Items(annotations), says_test);
}

std::vector<Fixture::Test> tests_of(const Program& program, syntax::Diagnostics& diagnostics) {
  std::vector<Fixture::Test> tests;
  for (const Term& code : program.plans.all()) {
    const Plan& plan = plan_of(code);
    if (is_test(plan)) {
      tests.push_back({&program, &plan, to_string(plan.head, Style::source)});
    } else if (is_nearly_test(plan)) {
      diagnostics.push_back(
          syntax::warning(plan.trigger_span, "this plan is not a test",
                          "a test's label is @[test], or a name with that annotation"));
    }
  }
  return tests;
}

}  // namespace

Fixture::Fixture(const TestFile& file, const cli::ProjectRequest& request, Observer& observer,
                 const SystemOptions& options)
    : session_(observer, options) {
  session_.classes().forbid_windows();
  if (file.project.empty()) {
    prepare_without_project(file, request);
  } else {
    diagnostics_ = cli::prepare(session_, {{file.project}, request.plugins, request.settings});
    if (!syntax::has_errors(diagnostics_)) find_tests_in_project(file);
  }
  if (tests_.empty() && !syntax::has_errors(diagnostics_)) declare_tester(file);
  for (const Test& test : tests_) {
    if (test.plan->kind != TriggerKind::goal_added || !test.plan->has_key) {
      diagnostics_.push_back(syntax::error(
          test.plan->trigger_span, "a test must be the plan for a goal, such as +!adds_up"));
    }
  }
  tidy_up(diagnostics_);
}

void Fixture::prepare_without_project(const TestFile& file, const cli::ProjectRequest& request) {
  syntax::SearchPath search = {.base = file.path.parent_path(), .built_in = agents::built_in};
  syntax::Loader& loader = session_.system().programs().loader();
  if (!file.jason_root.empty()) {
    search.base = file.jason_root;
    for (const char* folder :
         {"src/test/jason/inc", "src/test/jason/asl", "src/asl", "src/agt", "inc"})
      search.folders.push_back(file.jason_root / folder);
    // A copy of Jason's own would report to a manager that is not there.
    for (const char* name : {"tester_agent.asl", "test_assert.asl", "test_performance.asl"})
      loader.define(name, agents::built_in(name).value_or(""), diagnostics_);
  }
  session_.classes().look_in(search.base);
  loader.set_search_path(std::move(search));
  try {
    for (const std::filesystem::path& plugin : request.plugins)
      session_.library().load_plugin(plugin);
    for (const std::string& setting : request.settings) session_.parameters().apply(setting);
  } catch (const Error& error) {
    diagnostics_.push_back(syntax::error({}, error.what()));
  }
}

void Fixture::find_tests_in_project(const TestFile& file) {
  const std::optional<syntax::Project>& project = session_.project();
  if (!project) return;
  std::set<const Program*> seen;
  for (const syntax::AgentDeclaration& agent : project->agents) {
    const Program* program = session_.system().programs().load(agent.source, "", diagnostics_);
    if (!seen.insert(program).second) continue;
    const bool is_shared = !tests_.empty();
    for (Test& test : tests_of(*program, diagnostics_)) {
      if (program->file == nullptr || usual_form(program->file->path()) != file.path)
        of_other_agents_.insert(usual_form(test.plan->span.file->path()));
      if (usual_form(test.plan->span.file->path()) != file.path) continue;
      if (is_shared) test.name += " in " + agent.name;
      tests_.push_back(std::move(test));
    }
  }
}

void Fixture::declare_tester(const TestFile& file) {
  Programs& programs = session_.system().programs();
  const std::filesystem::path& base = programs.base_folder();
  const std::filesystem::path source = std::filesystem::absolute(file.path).lexically_proximate(
      std::filesystem::absolute(base.empty() ? "." : base).lexically_normal());
  // Jason's manager names it with this prefix, which tests can see in code_src.
  const std::string name = (file.jason_root.empty() ? "" : "./") + source.generic_string();
  testers_.push_back({.name = file.path.stem().string(), .source = {name, {}}});
  const Program* program = programs.load(testers_[0].source, "", diagnostics_);
  if (program == nullptr) return;
  tests_ = tests_of(*program, diagnostics_);
  // A test may include an agent's source for its plans. That agent still runs its own tests.
  std::erase_if(tests_, [&](const Test& test) {
    return of_other_agents_.contains(usual_form(test.plan->span.file->path()));
  });
  for (const Test& test : tests_) included_.insert(usual_form(test.plan->span.file->path()));
  included_.erase(file.path);
}

void Fixture::start() {
  session_.start(diagnostics_);
  if (!syntax::has_errors(diagnostics_)) session_.system().add_agents(testers_, diagnostics_);
}

bool Fixture::is_written_for_jason(const Program& program) {
  return std::ranges::any_of(program.plans.all(), [](const Term& code) {
    const syntax::Span& span = plan_of(code).span;
    return is_built_in(span) && span.file->name().ends_with("tester_agent.asl");
  });
}

}  // namespace conatus::engine::testing
