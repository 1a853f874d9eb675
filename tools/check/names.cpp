// Goals, beliefs and environment actions that nothing answers, and plans that nothing starts.
//
// Where all the code that could answer is in view, its absence is a finding. Elsewhere, only a name
// that looks like a typo is.
#include <fmt/format.h>

#include <algorithm>

#include "tools/check/checks.h"
#include "tools/check/suggestions.h"
#include "tools/check/uses.h"

namespace conatus::engine::check {
namespace {

constexpr Roles belief_makers = roles(Role::belief_added, Role::rule);
constexpr Roles belief_readers =
    roles(Role::belief_tested, Role::belief_read, Role::reaction, Role::belief_named);

template <typename Predicate>
bool any_use_of(const Use& use, Roles wanted, const Predicate& holds) {
  return std::ranges::any_of(topics_for(use), [&](const Topic* topic) {
    return (topic->roles & wanted) != 0 && std::ranges::any_of(topic->uses, [&](const Use* other) {
             return (wanted & roles(other->role)) != 0 && holds(*other);
           });
  });
}

bool has_role(const Use& use, Roles wanted) {
  return std::ranges::any_of(topics_for(use),
                             [&](const Topic* topic) { return (topic->roles & wanted) != 0; });
}

// As by .relevant_plans({+!g}, _), which is how a library asks whether it has a hook.
bool is_looked_up(const Use& use) {
  return std::ranges::any_of(topics_for(use), [](const Topic* topic) {
    return (topic->quoted_roles & roles(Role::goal_named)) != 0;
  });
}

bool is_in_own_file(const Use& use) { return use.span.file == use.script->file; }

class NameChecker {
 public:
  NameChecker(const Model& model, const CallGraph& calls, Findings& findings)
      : model_(&model), calls_(&calls), findings_(&findings) {}

  void check(const Use& use) {
    if (use.span.file == nullptr || use.is_dynamic() || use.is_answer ||
        model_->unread.contains(use.name())) {
      return;
    }
    // The finding about the receiver says it all.
    if (use.receiver != nullptr && use.receiver->text != "self" &&
        model_->find_agent(use.receiver->text) == nullptr) {
      return;
    }
    if (check_against_world(*model_, *calls_, use, *findings_)) return;
    switch (use.role) {
      case Role::goal_posted:
        return goal(use);
      case Role::goal_named:
        return named_goal(use);
      case Role::belief_tested:
      case Role::belief_read:
      case Role::belief_named:
        return belief(use);
      case Role::belief_added:
      case Role::rule:
        return added_belief(use);
      case Role::environment_action:
        return environment_action(use);
      case Role::action:
      case Role::function:
        return;
      default:
        return plan(use);
    }
  }

 private:
  void report(Check check, const Use& use, bool is_certain, Roles wanted, std::string message) {
    syntax::Diagnostic diagnostic = syntax::warning(use.span, std::move(message));
    const KnownName* percept =
        subject_of(use.role) == Subject::belief ? model_->find_percept(*use.literal) : nullptr;
    if (is_certain && percept != nullptr) {
      diagnostic.help.push_back(
          fmt::format("did you mean the percept {}{}?", percept->prefix, percept->name));
    } else if (is_certain) {
      // The best suggestion takes a look at every name, and nobody reads so many findings.
      constexpr std::size_t most_searches = 200;
      suggest(*model_, use, wanted, ++searches_ <= most_searches, diagnostic);
    } else if (!explain_as_typo(*model_, use, wanted, diagnostic)) {
      return;
    }
    add(check, use, std::move(diagnostic));
  }

  void add(Check check, const Use& use, syntax::Diagnostic diagnostic) {
    if (!is_in_own_file(use) && use.span.file != model_->project_file &&
        use.script->file != nullptr) {
      diagnostic.notes.push_back(fmt::format("as a part of {}", use.script->file->name()));
    }
    findings_->add(check, std::move(diagnostic));
  }

  // Whether a variable could carry a name that the project does not spell out.
  [[nodiscard]] bool may_be_anything(const Use& use, Roles wanted) const {
    const bool has_strangers =
        model_->builds_names || (model_->has_environment && model_->outside.words.empty());
    return has_strangers && std::ranges::any_of(use.audience, [&](const Script* script) {
             return std::ranges::any_of(script->dynamic, [&](const Use* other) {
               return (wanted & roles(other->role)) != 0 &&
                      spaces_meet(space_of(*other->literal), space_of(*use.literal));
             });
           });
  }

  [[nodiscard]] bool sees_all(const Use& use, Roles wanted) const {
    return model_->is_whole && !use.is_quoted && !may_be_anything(use, wanted);
  }

  [[nodiscard]] bool is_answered(const Use& use, Roles wanted) const {
    return has_role(use, wanted) || is_met_dynamically(*model_, use, wanted);
  }

  // A program's own kqml_received plans can give a message any meaning.
  static bool is_intercepted(const Use& use) {
    return use.is_message && std::ranges::any_of(use.audience, [&](const Script* script) {
             const auto found = script->topics.find("kqml_received");
             return std::ranges::any_of(found->second, [&](const Topic& topic) {
               return std::ranges::any_of(topic.uses, [&](const Use* head) {
                 const std::vector<Node>& parts = head->literal->children;
                 return head->role == Role::plan && parts.size() == 4 &&
                        (parts[1].kind == Kind::variable || role_of_content(parts[1].text)) &&
                        may_unify(parts[2], *use.literal);
               });
             });
           });
  }

  // A library may leave a goal to those of its users who need that part of it.
  [[nodiscard]] bool may_be_hook(const Use& use, Role watcher) const {
    if (is_in_own_file(use) || use.span.file == model_->project_file) return false;
    return !calls_->is_live(use) || has_role(use, roles(watcher));
  }

  void goal(const Use& use) {
    constexpr Roles wanted = roles(Role::plan);
    if (is_met_dynamically(*model_, use, wanted) || is_intercepted(use) ||
        model_->outside.plans.contains(use.name())) {
      return;
    }
    const Check check = use.is_message ? Check::unhandled_message : Check::unknown_goal;
    std::string subject = "there is no plan";
    if (use.is_message)
      subject =
          use.receiver != nullptr ? use.receiver->text + " has no plan" : "no agent has a plan";
    const bool is_certain = sees_all(use, wanted) && !use.is_optional &&
                            !may_be_hook(use, Role::goal_watched) && !is_looked_up(use);
    if (!has_role(use, wanted)) {
      report(check, use, is_certain, wanted,
             fmt::format("{} for +!{}", subject, indicator_of(*use.literal)));
    } else if (is_certain && use.script->functions.empty()) {
      goal_arguments(check, use, subject);
    }
  }

  void goal_arguments(Check check, const Use& use, const std::string& subject) {
    for (const Topic* topic : topics_for(use)) {
      if (topic->plans.any_of(*use.literal, ArgumentIndex::Match::may_unify, [&](std::size_t id) {
            return arguments_may_unify(*topic->uses[id]->literal, *use.literal);
          }))
        return;
    }
    constexpr std::size_t most_marks = 3;
    std::vector<syntax::Mark> marks;
    any_use_of(use, roles(Role::plan), [&](const Use& head) {
      marks.push_back({head.literal->span, "does not match"});
      return marks.size() == most_marks;
    });
    add(check, use,
        {.severity = syntax::Severity::warning,
         .span = use.span,
         .message =
             fmt::format("{} for +!{} with these arguments", subject, indicator_of(*use.literal)),
         .marks = std::move(marks)});
  }

  void named_goal(const Use& use) {
    constexpr Roles wanted = roles(Role::plan, Role::goal_posted);
    if (is_answered(use, wanted)) return;
    report(Check::unknown_goal, use, false, wanted,
           fmt::format("there is no goal {}", indicator_of(*use.literal)));
  }

  void belief(const Use& use) {
    const bool is_test = use.role == Role::belief_tested;
    const Roles wanted = is_test ? belief_makers | roles(Role::test_plan) : belief_makers;
    if (is_answered(use, wanted)) {
      if (!is_test) findings_->excuse(Check::unknown_belief, use.span);
      return;
    }
    if (is_intercepted(use) || model_->outside.words.contains(use.name())) return;
    // What a library only reads is a hook, which its user may leave out.
    const bool is_needed = is_test ? !may_be_hook(use, Role::test_watched) : is_in_own_file(use);
    const bool is_certain =
        sees_all(use, wanted) && !model_->may_perceive(use) && !use.is_optional && is_needed;
    report(Check::unknown_belief, use, is_certain, wanted,
           fmt::format(fmt::runtime(is_test ? "no belief, rule or plan answers ?{}"
                                            : "nothing adds the belief {}"),
                       indicator_of(*use.literal)));
  }

  // A belief may be kept just to be seen, so only one that looks like a typo is reported.
  void added_belief(const Use& use) {
    if (has_role(use, belief_readers)) return findings_->excuse(Check::unused_belief, use.span);
    if (is_met_dynamically(*model_, use, belief_readers) || is_intercepted(use)) return;
    report(Check::unused_belief, use, false, belief_readers,
           fmt::format("nothing reads the belief {}", indicator_of(*use.literal)));
  }

  void environment_action(const Use& use) {
    if (model_->find_operation(*use.literal) != nullptr) return;
    const bool is_certain = model_->knows_all_operations && !use.is_quoted;
    if (!is_certain && model_->outside.words.contains(use.name())) return;
    const std::string name = indicator_of(*use.literal);
    if (!is_certain && (model_->has_environment || use.is_quoted)) {
      return report(Check::unknown_action, use, false, 0,
                    fmt::format("nothing else names the environment action {}", name));
    }
    if (!calls_->is_live(use)) return;
    const auto other = std::ranges::find(model_->operations, use.name(), &KnownName::name);
    if (other != model_->operations.end()) {
      return add(Check::wrong_arity, use,
                 syntax::warning(use.span, fmt::format("no artifact has the operation {}", name),
                                 fmt::format("there is {}", other->signature)));
    }
    syntax::Diagnostic diagnostic = syntax::warning(
        use.span,
        is_certain ? fmt::format("no artifact has the operation {}", name)
                   : fmt::format("{} is an action for the environment, but there is none", name));
    Use as_goal = use;
    as_goal.role = Role::goal_posted;
    if (has_role(as_goal, roles(Role::plan))) {
      diagnostic.help.push_back(fmt::format("did you mean the goal !{}?", use.name()));
    } else if (model_->library->find_action("." + use.name()) != nullptr) {
      diagnostic.help.push_back(fmt::format("did you mean .{}?", use.name()));
    } else if (const std::optional<std::string> nearest = nearest_operation(use.name())) {
      diagnostic.help.push_back(fmt::format("did you mean {}?", *nearest));
    }
    add(Check::unknown_action, use, std::move(diagnostic));
  }

  [[nodiscard]] std::optional<std::string> nearest_operation(const std::string& name) const {
    std::vector<std::string> names;
    names.reserve(model_->operations.size());
    for (const KnownName& each : model_->operations) names.push_back(each.name);
    return syntax::nearest_name(name, names);
  }

  // Whether something other than an event that the project raises may run the plan.
  [[nodiscard]] bool is_entry(const Use& head) const {
    const Node& label = head.clause->children[syntax::plan_label];
    return has_annotation(label, "test") || model_->data.contains(label.text) ||
           is_looked_up(head) || model_->outside.words.contains(head.name()) ||
           is_met_dynamically(*model_, head, starters_of(head.role));
  }

  void plan(const Use& head) {
    if (!calls_->is_source(head)) return findings_->excuse(Check::unused_plan, head.span);
    if (!head.is_written && !head.is_quoted) return;
    // One finding serves for all of a goal's plans, and for its failure plans.
    if (head.topic->first_uses.at(head.role) != &head) return;
    if (head.role == Role::goal_watched && has_role(head, roles(Role::plan))) return;
    if (head.role == Role::test_watched && has_role(head, roles(Role::test_plan))) return;
    if (any_use_of(head, roles(head.role), [&](const Use& each) { return is_entry(each); })) return;
    const Roles wanted = starters_of(head.role);
    const bool may_be_percept = head.role == Role::reaction && model_->may_perceive(head);
    const bool is_certain = sees_all(head, wanted) && is_in_own_file(head) && !may_be_percept;
    report(Check::unused_plan, head, is_certain, wanted,
           fmt::format("nothing triggers {}{}", head.clause->children[syntax::plan_trigger].text,
                       indicator_of(*head.literal)));
  }

  const Model* model_;
  const CallGraph* calls_;
  Findings* findings_;
  std::size_t searches_ = 0;
};

}  // namespace

void check_names(const Model& model, const CallGraph& calls, Findings& findings) {
  NameChecker checker(model, calls, findings);
  for (const Script& script : model.scripts)
    for (const Use& use : script.uses) checker.check(use);
}

}  // namespace conatus::engine::check
