#include "tools/dap/variables.h"

#include <fmt/format.h>

#include "embed/labels.h"
#include "runtime/agent/introspection.h"

namespace conatus::engine::dap {
namespace {

constexpr std::size_t page_size = 100;

Json leaf(std::string value) { return {{"value", std::move(value)}, {"variablesReference", 0}}; }

Json named(std::string name, Json variable) {
  variable["name"] = std::move(name);
  return variable;
}

// A set, a map or a queue opens as a list.
Term content_of(const Term& term) {
  return term.value().is_object() ? term.value().object().content() : term.value();
}

std::size_t count_parts(const Term& term) {
  if (term.is_pair()) return Items(term).count() + (Items(term).tail().is_nil() ? 0 : 1);
  return is_literal(term) ? arguments_of(term).size() + (annotations_of(term).is_nil() ? 0 : 1) : 0;
}

// Such as price/2.
std::string predicate_of(const Term& belief) {
  const Term& literal = belief.has_form(Form::rule) ? belief[0] : belief;
  if (!is_literal(literal)) return inspect::text_of(literal);
  const Term space = namespace_of(literal);
  return fmt::format("{}{}{}/{}", space.is("default") ? "" : inspect::text_of(space) + "::",
                     is_negated(literal) ? "~" : "", functor_of(literal).text(),
                     arguments_of(literal).size());
}

Term as_shown(const Term& belief) {
  return belief.has_form(Form::rule) ? belief : without_own_source(belief);
}

}  // namespace

Json Variables::scopes_of(Agent& agent, const Frame* frame) {
  constexpr std::size_t most_events = 10'000;
  Json scopes = Json::array();
  const auto add = [&](const char* name, std::function<Children()> open) {
    scopes.push_back(named(name, add_node(0, std::move(open))));
    scopes.back()["expensive"] = false;
  };
  if (frame != nullptr) {
    add("Bindings", [this, bindings = bindings_of(frame)] { return watchable(bindings); });
    scopes.back()["presentationHint"] = "locals";
  }
  add("Beliefs", [this, &agent] { return predicates_of(agent); });
  add("Events", [&agent] {
    inspect::Excerpt<std::string> events = inspect::events_of(agent, most_events);
    if (events.total > most_events)
      events.items.push_back(fmt::format("and {} more", events.total - most_events));
    return Children{events.items.size(), [items = events.items](std::size_t index) {
                      return named(std::to_string(index), leaf(items[index]));
                    }};
  });
  return scopes;
}

Json Variables::describe(const Term& term) {
  Json variable = leaf(shown_.insert_or_assign(inspect::text_of(term), term).first->first);
  const Term content = content_of(term);
  if (const std::size_t count = count_parts(content); count > 0)
    variable.update(add_node(count, [this, content] { return parts_of(content); }));
  return variable;
}

Json Variables::describe(const QueryResult& result, std::string_view separator) {
  if (!result.value.is_empty()) return describe(result.value);
  Json variable = leaf(text_of(result, separator));
  if (std::ranges::all_of(result.all, [](const NamedTerms& each) { return each.empty(); }))
    return variable;
  const auto describe_answer = [this, all = result.all](std::size_t index) {
    Json answer = leaf(text_of(all[index]));
    answer.update(add_node(0, [this, terms = all[index]] { return children_of(terms); }));
    return named(std::to_string(index), std::move(answer));
  };
  variable.update(add_node(0, [this, describe_answer, all = result.all] {
    return all.size() == 1 ? children_of(all.front()) : Children{all.size(), describe_answer};
  }));
  return variable;
}

Json Variables::describe_beliefs(std::vector<Term> beliefs) {
  if (beliefs.size() == 1) return describe(as_shown(beliefs.front()));
  Json variable = leaf(fmt::format("{} and {} more", inspect::text_of(as_shown(beliefs.front())),
                                   beliefs.size() - 1));
  const auto all = std::make_shared<std::vector<Term>>(std::move(beliefs));
  variable.update(add_node(all->size(), [this, all] {
    return Children{all->size(), [this, all](std::size_t index) {
                      return named(std::to_string(index), describe(as_shown((*all)[index])));
                    }};
  }));
  return variable;
}

Json Variables::add_node(std::size_t count, std::function<Children()> open) {
  const bool is_paged = does_editor_page_ && count > page_size;
  Json fields = {{"variablesReference", first_reference_ + nodes_.size()}};
  if (is_paged) fields["indexedVariables"] = count;
  nodes_.push_back({std::move(open), is_paged, {}});
  return fields;
}

// Items count from 0, as for .nth, and so do arguments.
Variables::Children Variables::parts_of(const Term& term) {
  const auto parts = std::make_shared<std::vector<Term>>();
  const Term last = term.is_pair() ? Items(term).tail() : annotations_of(term);
  if (term.is_pair()) {
    *parts = Items(term).to_vector();
  } else {
    std::ranges::copy(arguments_of(term), std::back_inserter(*parts));
  }
  const char* last_name = term.is_pair() ? "tail" : "annotations";
  return {parts->size() + (last.is_nil() ? 0 : 1),
          [this, parts, last, last_name](std::size_t index) {
            return index < parts->size() ? named(std::to_string(index), describe((*parts)[index]))
                                         : named(last_name, describe(last));
          }};
}

Variables::Children Variables::children_of(NamedTerms terms) {
  const std::size_t count = terms.size();
  return {count, [this, terms = std::move(terms)](std::size_t index) {
            return named(terms[index].first, describe(terms[index].second));
          }};
}

// An editor offers to watch a row only if it has an evaluateName.
Variables::Children Variables::watchable(NamedTerms bindings) {
  const Children plain = children_of(std::move(bindings));
  return {plain.count, [plain](std::size_t index) {
            Json variable = plain.at(index);
            variable["evaluateName"] = variable["name"];
            return variable;
          }};
}

Variables::Children Variables::predicates_of(Agent& agent) {
  std::map<std::string, std::vector<Term>> by_name;
  for (Term& belief : inspect::all_beliefs(agent))
    by_name[predicate_of(belief)].push_back(std::move(belief));
  const auto all = std::make_shared<std::vector<std::pair<std::string, std::vector<Term>>>>(
      std::make_move_iterator(by_name.begin()), std::make_move_iterator(by_name.end()));
  return {all->size(), [this, all](std::size_t index) {
            const auto& [name, beliefs] = (*all)[index];
            return named(name, describe_beliefs(beliefs));
          }};
}

// For an editor that does not page: no level has more than a page of rows.
Variables::Children Variables::ranges_of(const Children& children, std::size_t first,
                                         std::size_t end) {
  std::size_t width = 1;
  while (width * page_size < end - first) width *= page_size;
  return {(end - first + width - 1) / width, [=, this](std::size_t index) {
            const std::size_t from = first + (index * width);
            const std::size_t to = std::min(from + width, end);
            if (width == 1) return children.at(from);
            Json range = leaf("");
            range.update(add_node(0, [=, this] { return ranges_of(children, from, to); }));
            return named(fmt::format("[{}..{}]", from, to - 1), std::move(range));
          }};
}

Json Variables::children_in(const Json& arguments) {
  const std::size_t reference = count_in(arguments, "variablesReference");
  if (reference < first_reference_ || reference - first_reference_ >= nodes_.size())
    throw Error(fmt::format("no variable has the number {} at this stop", reference));
  Node& node = nodes_[reference - first_reference_];
  // Beliefs and events are read again each time, since the console may have changed them.
  if (!node.is_paged || !node.children.at) node.children = node.open();
  Json variables = Json::array();
  if (field_of<std::string>(arguments, "filter", "") == (node.is_paged ? "named" : "indexed"))
    return variables;
  // A copy, since describing the children adds nodes.
  const Children children =
      node.is_paged ? node.children : ranges_of(node.children, 0, node.children.count);
  const std::size_t first = count_in(arguments, "start");
  const std::size_t count = count_in(arguments, "count");
  const std::size_t end = count > 0 ? std::min(first + count, children.count) : children.count;
  for (std::size_t index = first; index < end; ++index) variables.push_back(children.at(index));
  return variables;
}

std::optional<std::string> Variables::whole_text_of(const std::string& shown) const {
  constexpr std::size_t longest = 10'000'000;  // A term that shares its parts can be far longer.
  const auto found = shown_.find(shown);
  return found != shown_.end() ? std::optional(source_within(found->second, longest))
                               : std::nullopt;
}

void Variables::forget() {
  shown_.clear();
  first_reference_ += nodes_.size();
  nodes_.clear();
}

}  // namespace conatus::engine::dap
