// Plans that are never chosen, because an earlier one applies whenever they do.
#include <absl/hash/hash.h>
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "tools/check/checks.h"

namespace conatus::engine::check {
namespace {

void add_conjuncts(const Node& formula, std::vector<const Node*>& conjuncts) {
  if (formula.kind == Kind::operation && formula.text == "&") {
    for (const Node& part : formula.children) add_conjuncts(part, conjuncts);
  } else if (formula.kind != Kind::absent && formula.text != "true") {
    conjuncts.push_back(&formula);
  }
}

struct Candidate {
  const Node* plan = nullptr;
  Node head;  // Without its annotations.
  std::vector<const Node*> conjuncts;

  explicit Candidate(const Node& written) : plan(&written), head(head_of(written)) {
    head.annotations.clear();
    add_conjuncts(written.children[syntax::plan_context], conjuncts);
  }
};

bool annotations_subsume(const Node& general, const Node& specific, Substitution& substitution) {
  if (general.annotations.empty()) return true;
  const Node& wanted = general.annotations[0];
  if (wanted.has_tail) return false;
  return std::ranges::all_of(wanted.children, [&](const Node& annotation) {
    const auto fits = [&](const Node& other) {
      Substitution tried = substitution;
      if (!subsumes(annotation, other, tried)) return false;
      substitution = std::move(tried);
      return true;
    };
    return !specific.annotations.empty() &&
           std::ranges::any_of(specific.annotations[0].children, fits);
  });
}

// Actions, and rules that may call them, can answer otherwise when they are asked again.
bool is_repeatable(const Node& formula, const Words& chancy) {
  return !any_node(formula, [&](const Node& node) {
    return node.kind == Kind::literal &&
           (syntax::is_dotted(node.text) || chancy.contains(node.text));
  });
}

// The earlier plan's context must be repeatable.
bool hides(const Candidate& earlier, const Candidate& later) {
  if (earlier.conjuncts.size() > later.conjuncts.size()) return false;
  if (earlier.conjuncts.empty()) {
    Substitution substitution;
    return subsumes(earlier.head, later.head, substitution) &&
           annotations_subsume(head_of(*earlier.plan), head_of(*later.plan), substitution);
  }
  // The later plan asks all that the earlier does before it asks more: in the same words, or with
  // other names for its variables.
  const auto starts_alike = [&](const auto& is_alike) {
    return is_alike(head_of(*earlier.plan), head_of(*later.plan)) &&
           std::equal(earlier.conjuncts.begin(), earlier.conjuncts.end(), later.conjuncts.begin(),
                      [&](const Node* one, const Node* other) { return is_alike(*one, *other); });
  };
  Substitution forward;
  Substitution backward;
  return starts_alike(is_same_tree) || starts_alike([&](const Node& one, const Node& other) {
           return subsumes(one, other, forward) && subsumes(other, one, backward);
         });
}

// The names of the rules that call an action, directly or through others.
Words chancy_rules(const Script& script) {
  Words chancy = script.functions;
  std::multimap<std::string_view, std::string_view> callers;
  for (const Clause& clause : script.clauses) {
    if (clause.kind != syntax::ClauseKind::rule) continue;
    const std::string& name = head_of(clause.node).text;
    each_node(clause.node, [&](const Node& node) {
      if (node.kind != Kind::literal) return;
      if (syntax::is_dotted(node.text)) chancy.insert(name);
      callers.emplace(node.text, name);
    });
  }
  for (std::vector<std::string_view> pending(chancy.begin(), chancy.end()); !pending.empty();) {
    const auto [first, last] = callers.equal_range(pending.back());
    pending.pop_back();
    for (const auto& [callee, caller] : std::ranges::subrange(first, last))
      if (chancy.emplace(caller).second) pending.push_back(caller);
  }
  return chancy;
}

// The same for trees that differ only in the names of their variables.
std::size_t add_to_hash(std::size_t hash, const Node& tree) {
  each_node(tree, [&](const Node& node) {
    const std::string_view text = node.kind == Kind::variable ? std::string_view() : node.text;
    hash = absl::HashOf(hash, text, node.number);
  });
  return hash;
}

// The plans for one event that no earlier one hides.
class Rivals {
 public:
  // Gives the first plan that hides `plan`, or else adds it and gives null.
  const Node* add(const Node& plan, const Words& chancy) {
    Candidate candidate(plan);
    std::size_t first = all_.size();
    const auto consider = [&](std::size_t id) {
      if (id < first && hides(all_[id], candidate)) first = id;
      return false;
    };
    static_cast<void>(
        unconditional_.any_of(head_of(plan), ArgumentIndex::Match::subsumes, consider));
    std::size_t hash = add_to_hash(0, head_of(plan));
    for (const Node* conjunct : candidate.conjuncts) {
      hash = add_to_hash(hash, *conjunct);
      const auto [begin, end] = conditional_.equal_range(hash);
      for (const auto& [key, id] : std::ranges::subrange(begin, end)) consider(id);
    }
    if (first < all_.size()) return all_[first].plan;
    const auto is_steady = [&](const Node* each) { return is_repeatable(*each, chancy); };
    if (candidate.conjuncts.empty()) {
      unconditional_.add(head_of(plan), all_.size());
    } else if (std::ranges::all_of(candidate.conjuncts, is_steady)) {
      conditional_.emplace(hash, all_.size());
    }
    all_.push_back(std::move(candidate));
    return nullptr;
  }

 private:
  std::vector<Candidate> all_;
  ArgumentIndex unconditional_;
  std::unordered_multimap<std::size_t, std::size_t> conditional_;  // By trigger and context.
};

class HidingChecker {
 public:
  HidingChecker(const Model& model, const Script& script, Findings& findings)
      : model_(&model), script_(&script), findings_(&findings), chancy_(chancy_rules(script)) {}

  // `plans` are in the order in which they are tried.
  void check(const std::vector<const Node*>& plans) {
    std::map<std::string, Rivals> earlier;
    for (const Node* plan : plans) {
      std::vector<const Node*> sub_plans;
      for (const Node& each : std::span(plan->children).subspan(syntax::plan_parts))
        sub_plans.push_back(&each);
      if (!sub_plans.empty()) check(sub_plans);
      if (head_of(*plan).kind == Kind::variable) continue;
      const std::string event =
          plan->children[syntax::plan_trigger].text + indicator_of(head_of(*plan));
      if (const Node* rival = earlier[event].add(*plan, chancy_)) report(*rival, *plan, event);
    }
  }

 private:
  void report(const Node& earlier, const Node& later, const std::string& event) {
    const syntax::Span span = later.children[syntax::plan_trigger].span;
    if (span.file == nullptr || text_at(span).starts_with('{')) return;
    // The file is included twice, or its includer overrides it.
    if (lies_within(span, earlier.span)) return;
    if (span.file != earlier.span.file && span.file != script_->file) return;
    // A plan whose label is used may be there to be sent or inspected.
    if (model_->data.contains(later.children[syntax::plan_label].text)) return;
    syntax::Diagnostic diagnostic =
        syntax::warning(span, fmt::format("this plan for {} is never chosen", event),
                        "put it first, or give the earlier plan a context that leaves it room");
    diagnostic.marks.push_back(
        {earlier.children[syntax::plan_trigger].span, "applies whenever the later one does"});
    findings_->add(Check::hidden_plan, std::move(diagnostic));
  }

  const Model* model_;
  const Script* script_;
  Findings* findings_;
  Words chancy_;
};

bool chooses_by_order(const Model& model, const Script& script) {
  const auto selects = [](const Clause& clause) {
    return head_of(clause.node).text == "select__option";
  };
  return !script.actions.contains(".remove_plan") &&
         !model.outside.words.contains("selectOption") &&
         std::ranges::none_of(script.clauses, selects);
}

}  // namespace

void check_hidden_plans(const Model& model, Findings& findings) {
  for (const Script& script : model.scripts) {
    if (!chooses_by_order(model, script)) continue;
    std::map<std::size_t, std::vector<const Node*>> loads;
    for (const Clause& clause : script.clauses)
      if (clause.kind == syntax::ClauseKind::plan) loads[clause.load].push_back(&clause.node);
    HidingChecker checker(model, script, findings);
    for (const auto& [load, plans] : loads) checker.check(plans);
  }
}

}  // namespace conatus::engine::check
