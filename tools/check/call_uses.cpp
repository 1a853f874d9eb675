// The uses in the arguments of actions: queries, events, plans and messages.
#include <array>
#include <utility>

#include "runtime/syntax/parser.h"
#include "tools/check/collector.h"
#include "tools/check/uses.h"

namespace conatus::engine::check {
namespace {

// What each does with its content at the receiver. The last three are about plans.
constexpr auto kqml = std::to_array<std::pair<std::string_view, Role>>({
    {"tell", Role::belief_added},
    {"signal", Role::belief_added},
    {"untell", Role::belief_named},
    {"askOne", Role::belief_tested},
    {"askAll", Role::belief_read},
    {"achieve", Role::goal_posted},
    {"unachieve", Role::goal_named},
    {"tellHow", Role::plan},
    {"untellHow", Role::plan},
    {"askHow", Role::plan},
});

}  // namespace

// Code in a string, which is only a piece of it if it does not parse.
template <typename Walk>
void Collector::parsed(const Node& text, Parse parse, const Walk& walk) const {
  std::string problem;  // NOLINT(misc-const-correctness): `parse` writes to it.
  std::optional<Node> node = parse(text.text, problem);
  if (!node) return term(text);
  Collector inner = *this;
  if (text.span.file != nullptr) inner.origin_ = text.span;
  walk(inner, script_->implied.emplace_back(std::move(*node)));
}

void Collector::event(const Node& node, bool is_raised) const {
  if (node.kind == Kind::string) {
    return parsed(node, syntax::parse_trigger, [&](const Collector& inner, const Node& trigger) {
      inner.event(trigger, is_raised);
    });
  }
  if (node.kind == Kind::variable && is_raised) return unknown_code(node);
  const bool is_step = node.kind == Kind::body && node.children.size() == 1;
  if (node.kind != Kind::trigger && !is_step) return term(node);
  const Node& trigger = is_step ? node.children[0] : node;
  const bool is_goal = trigger.text.ends_with('!');
  if (!is_raised) {
    quoted().add(is_goal ? Role::goal_named : Role::belief_named, trigger.children[0]);
  } else if (is_goal) {
    (trigger.text == "+!" ? *this : optional()).add(Role::goal_posted, trigger.children[0]);
  } else {
    optional().add(trigger.text.ends_with('?') ? Role::belief_tested : Role::belief_added,
                   trigger.children[0]);
  }
}

void Collector::plans(const Node& node) const {
  if (node.kind == Kind::list) {
    for (const Node& each : node.children) plans(each);
  } else if (node.kind == Kind::variable) {
    unknown_code(node);
    model_->builds_names = model_->builds_names || script_->actions.contains(".concat");
  } else if (node.kind == Kind::string) {
    parsed(node, syntax::parse_plan_string,
           [](const Collector& inner, const Node& each) { inner.quoted().plan(each); });
  } else {
    term(node);
  }
}

void Collector::call(Role role, const Node& node, Position position) const {
  note(role, node, position);
  note_name_building(node);
  script_->actions.insert(node.text);
  const Signature* signature = signature_of(*model_->library, node, role == Role::function);
  if (signature == nullptr || !signature->accepts(node.children.size())) {
    for (const Node& each : node.children) term(each);
    return;
  }
  const std::string_view name = signature->name();
  if (name == ".include" || name == ".create_agent" || name == ".clone")
    script_->launches.push_back(&node);
  std::size_t index = 0;
  if (name == ".send" || name == ".broadcast") index = message(node, name == ".send");
  for (; index < node.children.size(); ++index) {
    if (index > 0 || !first_argument(name, node.children[0]))
      argument(takes(*signature, node, index), node.children[index], name);
  }
}

// Gives whether the action has a meaning for it that its declaration cannot express.
bool Collector::first_argument(std::string_view action, const Node& node) const {
  const bool is_condition = (node.kind == Kind::literal || node.kind == Kind::operation) &&
                            !is_arithmetic(node) &&
                            model_->library->find_function(node.text) == nullptr &&
                            !script_->functions.contains(node.text);
  if (action == ".wait" && is_condition) {
    optional().condition(node);
  } else if (action == ".wait") {
    event(node, false);
  } else if (action == ".abolish" || action == ".relevant_rules") {
    optional().add(Role::belief_named, node);
  } else if (action == ".add_plan") {
    plans(node);
  } else if (action == ".kill_agent" && is_plain_name(node)) {
    script_->agents.push_back({&node});
  } else {
    return false;
  }
  return true;
}

void Collector::argument(Takes wanted, const Node& node, std::string_view action) const {
  if (wanted == Takes::query || (wanted == Takes::belief && action == ".belief")) {
    optional().condition(node);
  } else if (wanted == Takes::belief) {
    belief(node);
  } else if (wanted == Takes::goal) {
    optional().add(Role::goal_named, node);
  } else if (wanted == Takes::event) {
    event(node, action == ".at" || action == ".signal");
  } else {
    term(node);
  }
}

// Gives the number of arguments that it has dealt with.
std::size_t Collector::message(const Node& call, bool has_receivers) const {
  const std::size_t first = has_receivers ? 1 : 0;
  const Node& performative = call.children[first];
  const Node& content = call.children[first + 1];
  const std::vector<const Node*> receivers =
      has_receivers ? receivers_in(call.children[0]) : std::vector<const Node*>{nullptr};
  if (performative.kind == Kind::literal) script_->performatives.push_back({&performative});
  const std::optional<Role> role = role_of_content(performative.text);
  if (role == Role::plan) {
    model_->shares_plans = model_->shares_plans || performative.text != "untellHow";
    performative.text == "tellHow" ? plans(content) : term(content);
    return first + 2;
  }
  const bool is_list = content.kind == Kind::list;
  for (const Node& item : is_list ? std::span(content.children) : std::span(&content, 1)) {
    if (item.kind == Kind::rule && role == Role::belief_added) {
      term(item);
      deliver(*quoted().note(Role::belief_added, head_of(item)), receivers);
    } else if (!role) {
      // The performative may turn out to be any.
      term(item);
      const Node& unknown = script_->implied.emplace_back(Node{.kind = Kind::variable});
      for (const Role each : {Role::goal_posted, Role::belief_added, Role::belief_tested})
        deliver(*quoted().note(each, unknown), receivers);
    } else if (Use* use = (role == Role::goal_posted ? *this : optional()).add(*role, item)) {
      deliver(*use, receivers);
      // The answer to a question that nobody waits for is told to the asker.
      if (performative.text.starts_with("ask") && call.children.size() == first + 2)
        quoted().note(Role::belief_added, item)->is_answer = true;
    }
  }
  return first + 2;
}

// Null stands for anybody.
std::vector<const Node*> Collector::receivers_in(const Node& node) const {
  std::vector<const Node*> receivers;
  const bool is_list = node.kind == Kind::list && !node.children.empty();
  for (const Node& each : is_list ? std::span(node.children) : std::span(&node, 1)) {
    receivers.push_back(is_plain_name(each) ? &each : nullptr);
    if (is_plain_name(each)) script_->agents.push_back({&each});
  }
  return receivers;
}

void Collector::deliver(Use& use, const std::vector<const Node*>& receivers) const {
  use.is_message = true;
  use.receiver = receivers[0];
  for (const Node* other : std::span(receivers).subspan(1))
    script_->uses.emplace_back(use).receiver = other;
}

std::optional<Role> role_of_content(std::string_view performative) {
  for (const auto& [name, role] : kqml)
    if (name == performative) return role;
  return std::nullopt;
}

std::vector<std::string> performative_names() {
  std::vector<std::string> names;
  names.reserve(kqml.size());
  for (const auto& [name, role] : kqml) names.emplace_back(name);
  return names;
}

}  // namespace conatus::engine::check
