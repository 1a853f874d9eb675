#include "runtime/agent/agent.h"
#include "runtime/agent/subscriptions.h"
#include "stdlib/core/arguments.h"
#include "stdlib/core/core.h"
#include "stdlib/core/cursor.h"

namespace conatus::engine::core {
namespace {

bool known_namespace(Call& call) {
  call.require(call[0].is_atom() || call[0].is_variable(), 0, "an atom or a variable");
  return unify_next(call, 0, [&] {
    std::vector<Term> names = {known("default")};
    subscriptions::look_at(agent_of(call), Term::variable());
    for (const Sequence* sequence : agent_of(call).beliefs().sequences())
      names.push_back(namespace_of(sequence->name()));
    meter::tick(names.size());
    sort_unique(names);
    return make_list(names);
  });
}

bool set_property(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  call.require(call[1].is_atom(), 1, "an atom");
  meter::check_memory(0);
  agent_of(call).more().properties.insert_or_assign(make_pair(call[0], call[1]), renamed(call[2]));
  return true;
}

// Each is a pair of a key and a value.
Term property_candidates(const Call& call) {
  std::vector<Term> found;
  const auto& properties = agent_of(call).more().properties;
  const bool wants_all = call[1].is_variable();
  // A number comes before every name.
  for (auto entry = properties.lower_bound(make_pair(call[0], wants_all ? Term(0.0) : call[1]));
       entry != properties.end() && entry->first[0].is(call[0]) &&
       (wants_all || entry->first[1].is(call[1]));
       ++entry) {
    meter::tick();
    found.push_back(make_pair(entry->first[1], renamed(entry->second)));
  }
  return make_list(found);
}

bool get_property(Call& call) {
  call.require(call[0].is_atom(), 0, "an atom");
  const Term found = next_candidate(call, [&] { return property_candidates(call); });
  // As in Jason, asking for a property that is not set succeeds.
  if (found.is_empty())
    return !call[1].is_variable() && (call.size() < 4 || call.unify(2, call[3]));
  return call.unify(1, found[0]) && (call.size() < 3 || call.unify(2, found[1]));
}

}  // namespace

void install_namespaces(Library& library) {
  using enum Touches;
  library.search(".namespace(?Name)", nothing, known_namespace, R"(
      Name is a namespace in which this agent has beliefs. It gives each on backtracking.
      > +shop::open; .findall(Name, .namespace(Name), All); .print(All)
      [default,shop])");
  library.action(".namespace_set_prop(+Namespace, +Key, +Value)", local, set_property, R"(
      Sets the property Key of Namespace to Value.
      > .namespace_set_prop(shop, owner, ann); .namespace_get_prop(shop, owner, Who);
      > .print(Who)
      ann)");
  library.search(".namespace_get_prop(+Namespace, ?Key[, ?Value[, +Default]])", nothing,
                 get_property, R"(
      Value is the property Key of Namespace. If Key is unbound, it gives each property on
      backtracking.
      - If the property is not set, the action still succeeds. Value is then Default, if you give
        one.
      > .namespace_get_prop(shop, owner, Who, nobody); .print(Who)
      nobody)");
}

}  // namespace conatus::engine::core
