// Actions and percepts that the project's world does not have.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"
#include "tools/check/known_names.h"

namespace conatus::engine::check {
namespace {

bool reads_world(const Use& use) {
  constexpr Roles readers =
      roles(Role::belief_tested, Role::belief_read, Role::reaction, Role::belief_named);
  return (readers & roles(use.role)) != 0 && space_of(*use.literal) == world_space;
}

// A program may keep beliefs of its own in the world's namespace.
bool is_made_by_program(const Model& model, const Use& use) {
  constexpr Roles makers = roles(Role::belief_added, Role::rule, Role::test_plan);
  return is_met_dynamically(model, use, makers) ||
         std::ranges::any_of(topics_for(use),
                             [](const Topic* topic) { return (topic->roles & makers) != 0; });
}

// Short names are often one letter apart by chance.
bool is_typo_among(const std::string& name, std::span<const KnownName> known) {
  return std::ranges::any_of(known, [&](const KnownName& each) {
    return std::max(name.size(), each.name.size()) >= 4 && is_typo_of(name, each.name);
  });
}

std::string help_for(const Model& model, const Use& use, std::span<const KnownName> known) {
  const bool is_action = use.role == Role::environment_action;
  if (is_action) {
    Use as_goal = use;
    as_goal.role = Role::plan;
    if (!topics_for(as_goal).empty()) return fmt::format("did you mean the goal !{}?", use.name());
    if (space_of(*use.literal) != world_space &&
        model.library->find_action("." + use.name()) != nullptr)
      return fmt::format("did you mean .{}?", use.name());
  }
  if (const std::string question = fmt::format("{}.{}", world_space, use.name());
      model.library->find_action(question) != nullptr) {
    return fmt::format("did you mean the question {}, with a dot?", question);
  }
  for (const KnownName& each : is_action ? model.percepts : model.operations) {
    if (each.name == use.name())
      return fmt::format("{} is {}", each.signature, is_action ? "a percept" : "an action");
  }
  std::vector<std::string> names;
  for (const KnownName& each : known) names.push_back(each.name);
  return syntax::did_you_mean(use.name(), names, "`conatus doc world` lists those of every world");
}

}  // namespace

bool check_against_world(const Model& model, const CallGraph& calls, const Use& use,
                         Findings& findings) {
  const bool is_action = use.role == Role::environment_action;
  if (model.percepts.empty() || (!is_action && !reads_world(use))) return false;
  const Check unknown = is_action ? Check::unknown_action : Check::unknown_belief;
  if ((is_action ? model.find_operation(*use.literal) : model.find_percept(*use.literal)) !=
      nullptr) {
    // The file may also serve a project whose world lacks it.
    findings.excuse(unknown, use.span);
    return true;
  }
  if (model.outside.words.contains(use.name()) || (!is_action && is_made_by_program(model, use)))
    return false;

  const std::span<const KnownName> known = is_action ? model.operations : model.percepts;
  const std::string message = fmt::format(
      "the world has no {} {}", is_action ? "action" : "percept", indicator_of(*use.literal));
  std::vector<std::string> namesakes;
  for (const KnownName& each : known)
    if (each.name == use.name() && !use.literal->negated) namesakes.push_back(each.signature);
  if (!namesakes.empty()) {
    findings.add(Check::wrong_arity,
                 syntax::warning(use.span, message,
                                 fmt::format("there is {}", fmt::join(namesakes, " and "))));
    return true;
  }
  // An included file may serve other worlds too, which have other actions and relations.
  const bool is_needed = use.span.file == use.script->file || (is_action && calls.is_live(use));
  const bool is_certain = model.knows_whole_world && is_needed && !use.is_quoted;
  if (!is_certain && !is_typo_among(use.name(), known)) return false;
  findings.add(unknown, syntax::warning(use.span, message, help_for(model, use, known)));
  return true;
}

}  // namespace conatus::engine::check
