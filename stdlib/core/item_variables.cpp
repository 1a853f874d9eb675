#include "stdlib/core/item_variables.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "runtime/agent/agent.h"

namespace conatus::engine::core {
namespace {

// The agent holds these. An original may be bound to the collection, which could then never be
// freed.
struct Originals final : Object {
  struct Entry {
    Term copy;
    Term original;
  };

  [[nodiscard]] std::string_view type() const override { return "originals"; }
  [[nodiscard]] Term content() const override { return Term::nil(); }
  [[nodiscard]] Term detached() const override { return Term::nil(); }

  absl::flat_hash_map<Word, Entry> by_copy;
};

auto& originals_of(const Call& call) {
  // No namespace is a number.
  Term& held = agent_of(call).more().properties[make_pair(Term(0.0), Term::nil())];
  if (held.is_empty()) held = Term::object(new Originals);
  return static_cast<Originals&>(held.object()).by_copy;
}

}  // namespace

void note_originals(const Call& call, const Term& term, Renaming& renaming) {
  auto& originals = originals_of(call);
  // Those that nobody else has are dropped before the table would grow.
  if (originals.size() >= originals.capacity() * 3 / 4) {
    absl::erase_if(originals, [](const auto& each) {
      return each.second.copy.cell().references == 1 || each.second.original.cell().references == 1;
    });
    originals.reserve(2 * originals.size());
  }
  any_variable(term, [&](const Term& original) {
    const Term copy = renaming.variable(original);
    originals.try_emplace(copy.word(), Originals::Entry{copy, original});
    return false;
  });
}

Term pack_originals(const Term& object) {
  const auto* originals = dynamic_cast<const Originals*>(&object.object());
  if (originals == nullptr) return {};
  Term packed = Term::nil();
  for (const auto& [word, entry] : originals->by_copy)
    packed = make_pair(make_pair(entry.copy, entry.original), std::move(packed));
  return packed;
}

Term unpack_originals(const Term& packed) {
  auto* originals = new Originals;
  Term object = Term::object(originals);
  for (const Term& each : Items(packed)) {
    if (!each.is_pair() || !each[0].is_variable() || !each[1].is_variable()) return {};
    originals->by_copy.emplace(each[0].word(), Originals::Entry{each[0], each[1]});
  }
  return object;
}

Term with_originals(const Call& call, const Term& item) {
  const Intention* reader = item.is_ground() ? nullptr : agent_of(call).intentions().current();
  if (reader == nullptr || !reader->top) return renamed(item);
  const auto& originals = originals_of(call);
  Renaming renaming;
  any_variable(item, [&](const Term& copy) {
    const auto found = originals.find(copy.word());
    if (found == originals.end()) return false;
    const Term& original = found->second.original;
    if (std::ranges::any_of(reader->top->values(),
                            [&](const Term& slot) { return slot.is(original); }))
      renaming.fix(copy, resolve(original));
    return false;
  });
  return renaming(item);
}

}  // namespace conatus::engine::core
