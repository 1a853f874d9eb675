#include "tools/check/uses.h"

#include <algorithm>
#include <utility>

#include "runtime/syntax/parser.h"
#include "tools/check/parameters.h"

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

Role role_of_trigger(std::string_view sign) {
  if (sign == "+!") return Role::plan;
  if (sign == "+?") return Role::test_plan;
  if (sign.ends_with('?')) return Role::test_watched;
  return sign.ends_with('!') ? Role::goal_watched : Role::reaction;
}

// Walks one clause. A copy with other settings walks each part that differs.
class Collector {
 public:
  Collector(Society& society, Script& script, syntax::Span origin)
      : society_(&society), script_(&script), origin_(origin) {}

  // Gives null for what cannot be a goal or a belief.
  Use* add(Role role, const Node& literal) const {
    if (literal.kind != Kind::literal && literal.kind != Kind::variable) {
      term(literal);
      return nullptr;
    }
    Use* use = note(role, literal);
    for (const Node& argument : literal.children) term(argument);
    annotations(literal);
    return use;
  }

  void plan(const Node& node) const {
    const Node& trigger = node.children[syntax::plan_trigger];
    const Collector inner = under(role_of_trigger(trigger.text), node);
    inner.condition(node.children[syntax::plan_context]);
    inner.optional().condition(node.children[syntax::plan_goal_condition]);
    inner.body(node.children[syntax::plan_body]);
    for (const Node& sub_plan : std::span(node.children).subspan(syntax::plan_parts))
      plan(sub_plan);
  }

  void rule(const Node& node) const { under(Role::rule, node).condition(node.children[1]); }

  void belief(const Node& node) const {
    if (node.kind == Kind::rule) return rule(node);
    add(Role::belief_added, node);
  }

 private:
  [[nodiscard]] Collector under(Role role, const Node& clause) const {
    Collector inner = *this;
    Use* head = add(role, head_of(clause));
    if (head != nullptr) head->clause = &clause;
    inner.owner_ = head;
    return inner;
  }

  [[nodiscard]] Collector optional() const {
    Collector other = *this;
    other.is_optional_ = true;
    return other;
  }

  [[nodiscard]] Collector quoted() const {
    Collector other = optional();
    other.is_quoted_ = true;
    return other;
  }

  Use* note(Role role, const Node& literal, Position position = Position::body) const {
    const syntax::Span name = name_span(literal);
    const syntax::Span whole = literal.span.file != nullptr ? literal.span : origin_;
    return &script_->uses.emplace_back(Use{.role = role,
                                           .literal = &literal,
                                           .span = name.file != nullptr ? name : whole,
                                           .is_written = name.file != nullptr,
                                           .is_optional = is_optional_,
                                           .is_quoted = is_quoted_,
                                           .position = position,
                                           .owner = owner_,
                                           .script = script_});
  }

  // Code that is known only at run time can do anything with the names that the project holds.
  void unknown_code(const Node& variable) const {
    for (const Role role : {Role::plan, Role::goal_posted, Role::belief_added, Role::belief_tested})
      quoted().note(role, variable);
  }

  void annotations(const Node& literal) const {
    for (const Node& list : literal.annotations) {
      for (const Node& each : list.children) {
        if (each.text == "source" && each.children.size() == 1 && is_plain_name(each.children[0])) {
          script_->agents.push_back({each.children.data(), true});
        } else {
          term(each);
        }
      }
    }
  }

  void term(const Node& node, Position position = Position::argument) const {
    switch (node.kind) {
      case Kind::string:
        return add_words(node.text, society_->data);
      case Kind::plan:
        return quoted().plan(node);
      case Kind::rule:
        return quoted().rule(node);
      case Kind::body:
        return quoted().body(node);
      case Kind::trigger:
        society_->data.insert(node.children[0].text);
        return event(node, false);
      case Kind::literal:
        if (syntax::is_dotted(node.text)) return call(Role::function, node, position);
        society_->data.insert(node.text);
        break;
      default:
        break;
    }
    for (const Node& child : node.children)
      term(child, is_arithmetic(node) ? Position::operand : Position::argument);
    annotations(node);
  }

  void condition(const Node& node, Position position = Position::condition) const {
    if (node.kind == Kind::operation && node.text == "&") {
      for (const Node& child : node.children) condition(child, position);
    } else if (node.kind == Kind::operation && (node.text == "|" || node.text == "not")) {
      for (const Node& child : node.children) optional().condition(child, position);
    } else if (node.kind == Kind::literal && syntax::is_dotted(node.text)) {
      call(Role::action, node, position);
    } else if (node.text != "true" && node.text != "false") {
      note_name_building(node);
      add(Role::belief_read, node);
    }
  }

  void note_name_building(const Node& node) const {
    const bool is_built_in = node.span.file != nullptr && node.span.file->path().empty();
    if (!is_built_in && (node.text == "=.." || node.text == ".term2string"))
      society_->builds_names = society_->builds_names || script_->actions.contains(".concat");
  }

  void body(const Node& node) const {
    for (const Node& each : node.children) step(each.text, each.children[0]);
  }

  void step(std::string_view prefix, const Node& formula) const {
    const bool is_dotted = formula.kind == Kind::literal && syntax::is_dotted(formula.text);
    if (prefix.starts_with('!')) {
      add(Role::goal_posted, formula);
    } else if (prefix.find('+') != std::string_view::npos) {
      belief(formula);
    } else if (prefix.starts_with('-')) {
      optional().add(Role::belief_named, formula);
    } else if (prefix == "?" && !is_dotted && formula.kind != Kind::operation) {
      add(Role::belief_tested, formula);
    } else if (prefix == "?" || formula.kind == Kind::operation) {
      condition(formula);
    } else if (syntax::is_control_statement(formula.text)) {
      control(formula);
    } else if (is_dotted) {
      call(Role::action, formula, Position::body);
    } else if (formula.kind == Kind::variable) {
      unknown_code(formula);
    } else if (formula.text != "true" && formula.text != "false") {
      add(Role::environment_action, formula);
    }
  }

  void control(const Node& statement) const {
    for (const Node& part : statement.children) {
      if (&part == statement.children.data()) {
        if (statement.text != ".fork") optional().condition(part);
      } else if (part.kind == Kind::body) {
        body(part);
      } else {
        step("", part);
      }
    }
  }

  // Code in a string, which is only a piece of it if it does not parse.
  template <typename Parse, typename Walk>
  void parsed(const Node& text, const Parse& parse, const Walk& walk) const {
    std::string problem;
    std::optional<Node> node = parse(text.text, problem);
    if (!node) return term(text);
    Collector inner = *this;
    if (text.span.file != nullptr) inner.origin_ = text.span;
    walk(inner, script_->implied.emplace_back(std::move(*node)));
  }

  void event(const Node& node, bool is_raised) const {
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

  void plans(const Node& node) const {
    if (node.kind == Kind::list) {
      for (const Node& each : node.children) plans(each);
    } else if (node.kind == Kind::variable) {
      unknown_code(node);
      society_->builds_names = society_->builds_names || script_->actions.contains(".concat");
    } else if (node.kind == Kind::string) {
      parsed(node, syntax::parse_plan,
             [](const Collector& inner, const Node& each) { inner.quoted().plan(each); });
    } else {
      term(node);
    }
  }

  void call(Role role, const Node& node, Position position) const {
    note(role, node, position);
    note_name_building(node);
    script_->actions.insert(node.text);
    const Signature* signature = signature_of(*society_->library, node, role == Role::function);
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
  [[nodiscard]] bool first_argument(std::string_view action, const Node& node) const {
    const bool is_condition = (node.kind == Kind::literal || node.kind == Kind::operation) &&
                              !is_arithmetic(node) &&
                              society_->library->find_function(node.text) == nullptr &&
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

  void argument(Takes wanted, const Node& node, std::string_view action) const {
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
  [[nodiscard]] std::size_t message(const Node& call, bool has_receivers) const {
    const std::size_t first = has_receivers ? 1 : 0;
    const Node& performative = call.children[first];
    const Node& content = call.children[first + 1];
    const std::vector<const Node*> receivers =
        has_receivers ? receivers_in(call.children[0]) : std::vector<const Node*>{nullptr};
    if (performative.kind == Kind::literal) script_->performatives.push_back({&performative});
    const std::optional<Role> role = role_of_content(performative.text);
    if (role == Role::plan) {
      society_->shares_plans = society_->shares_plans || performative.text != "untellHow";
      performative.text == "tellHow" ? plans(content) : term(content);
      return first + 2;
    }
    const bool is_list = content.kind == Kind::list;
    for (const Node& item : is_list ? std::span(content.children) : std::span(&content, 1)) {
      if (!role) {
        // The performative may turn out to be any.
        term(item);
        const Node& unknown = script_->implied.emplace_back(Node{.kind = Kind::variable});
        for (const Role each : {Role::goal_posted, Role::belief_added, Role::belief_tested})
          deliver(*quoted().note(each, unknown), receivers);
      } else if (Use* use = (role == Role::goal_posted ? *this : optional()).add(*role, item)) {
        deliver(*use, receivers);
      }
    }
    return first + 2;
  }

  // Null stands for anybody.
  [[nodiscard]] std::vector<const Node*> receivers_in(const Node& node) const {
    std::vector<const Node*> receivers;
    const bool is_list = node.kind == Kind::list && !node.children.empty();
    for (const Node& each : is_list ? std::span(node.children) : std::span(&node, 1)) {
      receivers.push_back(is_plain_name(each) ? &each : nullptr);
      if (is_plain_name(each)) script_->agents.push_back({&each});
    }
    return receivers;
  }

  void deliver(Use& use, const std::vector<const Node*>& receivers) const {
    use.is_message = true;
    use.receiver = receivers[0];
    for (const Node* other : std::span(receivers).subspan(1))
      script_->uses.emplace_back(use).receiver = other;
  }

  Society* society_;
  Script* script_;
  syntax::Span origin_;
  const Use* owner_ = nullptr;
  bool is_optional_ = false;
  bool is_quoted_ = false;
};

void imply(Society& society, Script& script, Role role, std::string_view name, std::size_t arity) {
  Node& literal = script.implied.emplace_back(syntax::make_node(Kind::literal, {}, name));
  literal.children.resize(arity, syntax::make_node(Kind::variable, {}, "_"));
  Collector(society, script, {}).add(role, literal);
}

}  // namespace

void collect_uses(Society& society, Script& script, syntax::ClauseKind kind, const Node& node,
                  syntax::Span origin) {
  const Collector collector(society, script, origin);
  if (kind == syntax::ClauseKind::plan) return collector.plan(node);
  if (kind == syntax::ClauseKind::goal) {
    collector.add(Role::goal_posted, node);
  } else if (kind == syntax::ClauseKind::function) {
    script.functions.insert(node.children[0].text);
    Node& predicate = script.implied.emplace_back(
        syntax::make_node(Kind::literal, node.children[2].span, node.children[2].text));
    predicate.children.resize(static_cast<std::size_t>(node.children[1].number) + 1,
                              syntax::make_node(Kind::variable, {}, "_"));
    collector.add(Role::belief_read, predicate);
  } else {
    collector.belief(node);
  }
}

void collect_runtime_uses(Society& society, Script& script) {
  imply(society, script, Role::belief_added, "jag_sleeping", 0);
  imply(society, script, Role::belief_added, "jag_awaking", 0);
  imply(society, script, Role::belief_added, "jag_shutting_down", 1);
  imply(society, script, Role::belief_added, "parameter_changed", 2);
  imply(society, script, Role::belief_read, "select__option", 4);
  imply(society, script, Role::goal_posted, "kqml_received", 4);
  if (script.actions.contains(".df_subscribe"))
    imply(society, script, Role::belief_added, "provider", 2);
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
