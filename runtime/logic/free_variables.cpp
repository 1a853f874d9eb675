#include "runtime/logic/free_variables.h"

#include <absl/container/flat_hash_set.h>

namespace conatus::engine {

void FreeVariables::note(std::size_t item, const Term& call, const Bindings& bindings) {
  OpenItem& open = open_items_.emplace_back(item);
  any_variable(call, [&](const Term& slot) {
    if (!slot.is_slot() || slot.is_lone_slot()) return false;
    const Term& held = bindings.peek(slot);
    if (held.is_variable() && held.cell().name == slot.slot_name())
      open.links.push_back({held, slot});
    return false;
  });
}

void FreeVariables::restore(std::span<Term> items, const Term& call,
                            const Bindings& bindings) const {
  if (open_items_.empty()) return;
  absl::flat_hash_set<Word> callers;
  any_variable(call, [&](const Term& variable) {
    if (const Term& held = bindings.peek(variable); !held.is_slot()) {
      any_variable(held, [&](const Term& own) {
        callers.insert(own.word());
        return false;
      });
    }
    return false;
  });
  for (const OpenItem& open : open_items_) {
    Renaming renaming;
    for (const Link& link : open.links) renaming.fix(link.variable, bindings.build(link.slot));
    Term& item = items[open.index];
    any_variable(item, [&](const Term& variable) {
      if (callers.contains(variable.word())) renaming.fix(variable, variable);
      return false;
    });
    item = renaming(item);
  }
}

}  // namespace conatus::engine
