#include "tools/check/uses.h"

#include "runtime/agent/program.h"
#include "tools/check/collector.h"

namespace conatus::engine::check {
namespace {

Role role_of_trigger(std::string_view sign) {
  if (sign == "+!") return Role::plan;
  if (sign == "+?") return Role::test_plan;
  if (sign.ends_with('?')) return Role::test_watched;
  return sign.ends_with('!') ? Role::goal_watched : Role::reaction;
}

void imply(Model& model, Script& script, Role role, std::string_view name, std::size_t arity) {
  Node& literal = script.implied.emplace_back(syntax::make_node(Kind::literal, {}, name));
  literal.children.resize(arity, syntax::make_node(Kind::variable, {}, "_"));
  Collector(model, script, {}).add(role, literal);
}

}  // namespace

// Gives null for what cannot be a goal or a belief.
Use* Collector::add(Role role, const Node& literal) const {
  if (literal.kind != Kind::literal && literal.kind != Kind::variable) {
    term(literal);
    return nullptr;
  }
  Use* use = note(role, literal);
  for (const Node& argument : literal.children) term(argument);
  annotations(literal);
  return use;
}

void Collector::plan(const Node& node) const {
  const Node& trigger = node.children[syntax::plan_trigger];
  const Collector inner = under(role_of_trigger(trigger.text), node);
  inner.condition(node.children[syntax::plan_context]);
  inner.optional().condition(node.children[syntax::plan_goal_condition]);
  inner.body(node.children[syntax::plan_body]);
  for (const Node& sub_plan : std::span(node.children).subspan(syntax::plan_parts)) plan(sub_plan);
}

void Collector::rule(const Node& node) const {
  under(Role::rule, node).condition(node.children[1]);
}

void Collector::belief(const Node& node) const {
  if (node.kind == Kind::rule) return rule(node);
  add(Role::belief_added, node);
}

Collector Collector::under(Role role, const Node& clause) const {
  Collector inner = *this;
  Use* head = add(role, head_of(clause));
  if (head != nullptr) head->clause = &clause;
  inner.owner_ = head;
  return inner;
}

Collector Collector::optional() const {
  Collector other = *this;
  other.is_optional_ = true;
  return other;
}

Collector Collector::quoted() const {
  Collector other = optional();
  other.is_quoted_ = true;
  return other;
}

Use* Collector::note(Role role, const Node& literal, Position position) const {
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
void Collector::unknown_code(const Node& variable) const {
  for (const Role role : {Role::plan, Role::goal_posted, Role::belief_added, Role::belief_tested})
    quoted().note(role, variable);
}

void Collector::annotations(const Node& literal) const {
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

void Collector::term(const Node& node, Position position) const {
  switch (node.kind) {
    case Kind::string:
      return add_words(node.text, model_->data);
    case Kind::plan:
    case Kind::rule:
      model_->data.insert(head_of(node).text);
      return node.kind == Kind::plan ? quoted().plan(node) : quoted().rule(node);
    case Kind::body:
      return quoted().body(node);
    case Kind::trigger:
      model_->data.insert(node.children[0].text);
      return event(node, false);
    case Kind::literal:
      if (syntax::is_dotted(node.text)) return call(Role::function, node, position);
      model_->data.insert(node.text);
      break;
    default:
      break;
  }
  for (const Node& child : node.children)
    term(child, is_arithmetic(node) ? Position::operand : Position::argument);
  annotations(node);
}

void Collector::condition(const Node& node, Position position) const {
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

void Collector::note_name_building(const Node& node) const {
  const bool is_built_in = node.span.file != nullptr && node.span.file->path().empty();
  if (!is_built_in && (node.text == "=.." || node.text == ".term2string"))
    model_->builds_names = model_->builds_names || script_->actions.contains(".concat");
}

void Collector::body(const Node& node) const {
  for (const Node& each : node.children) step(each.text, each.children[0]);
}

void Collector::step(std::string_view prefix, const Node& formula) const {
  const bool is_dotted = formula.kind == Kind::literal && syntax::is_dotted(formula.text);
  const bool is_constant = formula.text == "true" || formula.text == "false";
  if (prefix.starts_with('!')) {
    add(Role::goal_posted, formula);
  } else if (prefix.find('+') != std::string_view::npos) {
    belief(formula);
  } else if (prefix.starts_with('-')) {
    optional().add(Role::belief_named, formula);
  } else if (prefix == "?" && !is_dotted && !is_constant && formula.kind != Kind::operation) {
    add(Role::belief_tested, formula);
  } else if (prefix == "?" || formula.kind == Kind::operation) {
    condition(formula);
  } else if (syntax::is_control_statement(formula.text)) {
    control(formula);
  } else if (is_dotted) {
    call(Role::action, formula, Position::body);
  } else if (formula.kind == Kind::variable) {
    unknown_code(formula);
  } else if (!is_constant) {
    add(Role::environment_action, formula);
  }
}

void Collector::control(const Node& statement) const {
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

void collect_uses(Model& model, Script& script, syntax::ClauseKind kind, const Node& node,
                  syntax::Span origin) {
  const Collector collector(model, script, origin);
  if (kind == syntax::ClauseKind::plan) return collector.plan(node);
  if (kind == syntax::ClauseKind::goal) {
    collector.add(Role::goal_posted, node);
  } else if (kind == syntax::ClauseKind::function && node.children.size() == 1) {
    script.functions.emplace(registered_function(*model.library, node).signature.name());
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

void collect_runtime_uses(Model& model, Script& script) {
  imply(model, script, Role::belief_added, "jag_sleeping", 0);
  imply(model, script, Role::belief_added, "jag_awaking", 0);
  imply(model, script, Role::belief_added, "jag_shutting_down", 1);
  imply(model, script, Role::belief_added, "parameter_changed", 2);
  imply(model, script, Role::belief_read, "select__option", 4);
  imply(model, script, Role::goal_posted, "kqml_received", 4);
  if (script.actions.contains(".df_subscribe"))
    imply(model, script, Role::belief_added, "provider", 2);
  if (script.actions.contains("space.watch"))
    imply(model, script, Role::belief_added, "neighbours_changed", 0);
  if (script.actions.contains("grid.take")) imply(model, script, Role::belief_added, "taken", 2);
  if (script.actions.contains("grid.move_to") || script.actions.contains("grid.move_to_free"))
    imply(model, script, Role::belief_added, "move_refused", 0);
  const auto starts_ticks = [](const Script& each) { return each.actions.contains("ticks.start"); };
  if (std::ranges::none_of(model.scripts, starts_ticks)) return;
  for (const char* event : {"setup", "finish"}) imply(model, script, Role::belief_added, event, 0);
  for (const char* event : {"tick", "phase", "after_tick"})
    imply(model, script, Role::belief_added, event, 1);
}

}  // namespace conatus::engine::check
