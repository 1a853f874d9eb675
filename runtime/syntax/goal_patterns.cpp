#include "runtime/syntax/goal_patterns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "runtime/syntax/parser.h"
#include "runtime/term/meter.h"

namespace conatus::engine::syntax {

void set_spans(Node& node, Span span) {
  node.span = span;
  for (auto* group : {&node.children, &node.qualifier, &node.annotations}) {
    for (Node& child : *group) set_spans(child, span);
  }
}

namespace {

class Pattern {
 public:
  Pattern(const Node& written, const NamespaceScope& scope, PatternContent& content,
          Diagnostics& diagnostics)
      : written_(&written), scope_(&scope), content_(&content), diagnostics_(&diagnostics) {}

  void declarative() {
    check_goal_after_bodies();
    // Only another intention counts: this one holds the goal whenever it is retrying it.
    Node pursued = parse("+!G : .intend(G, Pursuer__) & not .intention(Pursuer__, _, _, current)");
    plans().insert(plans().begin(), {parse("+!G : G"), std::move(pursued)});
    add("+G <- .succeed_goal(G)");
  }

  void backtracking() {
    declarative();
    add("-!G <- !G");
  }

  void exclusive() {
    check_goal_after_bodies();
    int number = 0;
    for (Node& plan : plans()) {
      if (!achieves_goal(plan)) continue;
      const Node guard = parse(fmt::format("+!G : not p__f({0}, G) <- +p__f({0}, G)", ++number));
      Node& context = plan.children[plan_context];
      context = context.kind == Kind::absent ? guard.children[plan_context]
                                             : make_node(Kind::operation, context.span, "&",
                                                         guard.children[plan_context], context);
      auto& steps = plan.children[plan_body].children;
      steps.insert(steps.begin(), guard.children[plan_body].children[0]);
    }
    plans().insert(plans().begin(), parse("+!G : G"));
    add("-!G <- !G");
    add("+G <- .abolish(p__f(_, G)); .succeed_goal(G)");
    add("-G <- .abolish(p__f(_, G))");
  }

  void blind() {
    if (!apply_inner_pattern()) backtracking();
    add("+!G <- !G");
  }

  void single_minded() {
    blind_by_default();
    // Placed before the plan that retries, which would otherwise undo the giving up.
    const auto retry = std::ranges::find(std::views::reverse(plans()), "-!", [](const Node& plan) {
      return plan.children[plan_trigger].text;
    });
    plans().insert(retry.base() - 1, parse("-!G : Second <- .fail"));
    add("+Second <- .fail_goal(G)");
  }

  void relativised() {
    blind_by_default();
    add("-Second <- .succeed_goal(G)");
  }

  void open_minded() {
    blind_by_default();
    add("+Second <- .drop_intention(G)");
    add("-Third <- .succeed_goal(G)");
  }

  void maintenance() {
    if (!apply_inner_pattern()) blind_by_default();
    content_->beliefs.push_back(argument(0));
    add("-G <- !G");
  }

  void sequenced() {
    std::string problem;
    std::optional<Node> trigger = parse_trigger(written_->children[0].text, problem);
    std::optional<Node> context = parse_term(written_->children[1].text, problem);
    if (!trigger || !context) {
      diagnostics_->push_back(
          error(written_->span, "sga needs a trigger and a context, as strings: " + problem));
      return;
    }
    for (const char* text :
         {"+!G : not f__l(_) <- !f__g(Third)", "+!G : f__l(_) <- +f__l(Third)"}) {
      Node plan = parse(text);
      plan.children[plan_trigger] = *trigger;
      plan.children[plan_context] =
          make_node(Kind::operation, {}, "&", plan.children[plan_context], *context);
      set_spans(plan, written_->span);
      apply_namespaces(plan, *scope_);
      plans().push_back(std::move(plan));
    }
    add("+!f__g(Third) <- +f__l(Third); !Third; -f__l(Third)");
    add("-!f__g(Third) <- -f__l(Third)");
    add("-f__l(_) : f__l(Third) <- !f__g(Third)");
  }

 private:
  std::vector<Node>& plans() { return content_->plans; }

  [[nodiscard]] Node argument(std::size_t index) const {
    Node node = written_->children[index];
    apply_namespaces(node, *scope_);
    return node;
  }

  void substitute(Node& node) const {
    constexpr std::array<std::string_view, 3> placeholders = {"G", "Second", "Third"};
    const auto* const found = std::ranges::find(placeholders, node.text);
    if (node.kind == Kind::variable && found != placeholders.end()) {
      node = argument(static_cast<std::size_t>(found - placeholders.begin()));
      return;
    }
    for (Node& child : node.children) substitute(child);
  }

  // A plan in which G, Second and Third stand for the pattern's arguments.
  [[nodiscard]] Node parse(std::string_view text) const {
    const Limits usual;  // The text is ours, and must parse however low the user has set them.
    const meter::Scope scope(usual);
    std::string problem;
    Node plan = parse_plan(text, problem).value_or(Node{});
    set_spans(plan, written_->span);
    substitute(plan);
    return plan;
  }

  void add(std::string_view text) { plans().push_back(parse(text)); }

  [[nodiscard]] bool achieves_goal(const Node& plan) const {
    const Node& trigger = plan.children[plan_trigger];
    const Node& goal = written_->children[0];
    return trigger.text == "+!" && trigger.children[0].text == goal.text &&
           trigger.children[0].children.size() == goal.children.size();
  }

  void check_goal_after_bodies() {
    for (Node& plan : plans()) {
      if (!achieves_goal(plan)) continue;
      plan.children[plan_body].children.push_back(
          make_node(Kind::step, written_->span, "?", argument(0)));
    }
  }

  bool apply_inner_pattern() {
    if (written_->children.size() < 2) return false;
    apply_pattern(written_->children[1], *scope_, *content_, *diagnostics_);
    return true;
  }

  void blind_by_default() {
    backtracking();
    add("+!G <- !G");
  }

  const Node* written_;
  const NamespaceScope* scope_;
  PatternContent* content_;
  Diagnostics* diagnostics_;
};

struct Entry {
  std::string_view name;
  std::string_view usage;
  std::size_t fewest;
  std::size_t most;
  void (Pattern::*apply)();
};

constexpr std::array<Entry, 9> entries = {{
    {"dg", "dg(goal)", 1, 1, &Pattern::declarative},
    {"bdg", "bdg(goal)", 1, 1, &Pattern::backtracking},
    {"ebdg", "ebdg(goal)", 1, 1, &Pattern::exclusive},
    {"bc", "bc(goal) or bc(goal, pattern)", 1, 2, &Pattern::blind},
    {"smc", "smc(goal, failure)", 2, 2, &Pattern::single_minded},
    {"rc", "rc(goal, motivation)", 2, 2, &Pattern::relativised},
    {"omc", "omc(goal, failure, motivation)", 3, 3, &Pattern::open_minded},
    {"mg", "mg(goal) or mg(goal, pattern)", 1, 2, &Pattern::maintenance},
    {"sga", R"(sga("trigger", "context", goal))", 3, 3, &Pattern::sequenced},
}};

}  // namespace

void apply_pattern(const Node& pattern, const NamespaceScope& scope, PatternContent& content,
                   Diagnostics& diagnostics) {
  const auto* const entry = std::ranges::find(entries, pattern.text, &Entry::name);
  if (entry == entries.end()) {
    diagnostics.push_back(
        error(pattern.span, fmt::format("unknown directive {}", pattern.text),
              "the directives are include, namespace, register_function and the goal patterns dg, "
              "bdg, ebdg, bc, smc, rc, omc, mg and sga; a project names those in Java under "
              "directives:"));
    return;
  }
  const auto& arguments = pattern.children;
  const bool fits = arguments.size() >= entry->fewest && arguments.size() <= entry->most &&
                    std::ranges::all_of(arguments, [&](const Node& argument) {
                      const bool is_text = entry->name == "sga" && &argument != &arguments.back();
                      return argument.kind == (is_text ? Kind::string : Kind::literal);
                    });
  if (!fits) {
    diagnostics.push_back(error(pattern.span, fmt::format("expected {}", entry->usage)));
    return;
  }
  Pattern rewrite(pattern, scope, content, diagnostics);
  (rewrite.*entry->apply)();
}

}  // namespace conatus::engine::syntax
