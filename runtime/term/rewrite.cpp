#include "runtime/term/rewrite.h"

#include <algorithm>
#include <cstring>

#include "runtime/term/meter.h"

namespace conatus::engine {
namespace {

template <bool FollowsBindings>
const Term& seen(const Term& term) {
  return FollowsBindings ? term.value() : term;
}

template <bool FollowsBindings, typename Leaf, typename Finish>
[[gnu::noinline]] Term rewrite_deep(const Term& root, bool root_quoted, const Leaf& leaf,
                                    const Finish& finish) {
  struct Level {
    Compound* original;
    CompoundBuilder copy;
    bool quoted;
    bool parts_quoted;
  };
  absl::InlinedVector<Level, 8> levels;
  const Term* next = &root;
  for (;;) {
    const Term& term = seen<FollowsBindings>(*next);
    Term result = leaf(term);
    if (result.is_empty()) {
      Compound& original = term.compound();
      meter::tick(original.size);
      const bool quoted = levels.empty() ? root_quoted : levels.back().parts_quoted;
      levels.push_back({&original, CompoundBuilder(original.form, original.size, original.detail),
                        quoted, quoted || quotes_parts(term)});
    }
    for (;;) {
      if (levels.empty()) return result;
      Level& level = levels.back();
      if (!result.is_empty()) level.copy.add(std::move(result));
      if (level.copy.count() < level.original->size) {
        next = level.original->begin() + level.copy.count();
        break;
      }
      result = finish(level.copy.finish(), level.quoted);
      levels.pop_back();
    }
  }
}

template <bool FollowsBindings, typename Leaf, typename Finish>
Term rewrite_parts(const Term& term, bool quoted, int depth, const Leaf& leaf,
                   const Finish& finish) {
  if (depth == 0) return rewrite_deep<FollowsBindings>(term, quoted, leaf, finish);
  Compound& original = term.compound();
  meter::tick(original.size);
  const bool parts_quoted = quoted || (!term.is_plain() && quotes_parts(term));
  CompoundBuilder copy(original.form, original.size, original.detail);
  for (const Term& written : original) {
    if (written.is_leaf() && written.is_lasting()) {  // No copy changes these.
      copy.add(written);
      continue;
    }
    const Term& part = seen<FollowsBindings>(written);
    Term result = leaf(part);
    if (result.is_empty())
      result.fill(
          in_register(rewrite_parts<FollowsBindings>(part, parts_quoted, depth - 1, leaf, finish)));
    copy.add(std::move(result));
  }
  return finish(copy.finish(), quoted);
}

// Copies `root` from the leaves up. `leaf(term)` gives a term's replacement, or no value to have
// its parts copied, after which `finish(copy, quoted)` has the last word.
template <bool FollowsBindings = true, typename Leaf, typename Finish>
Term rewrite(const Term& root, const Leaf& leaf, const Finish& finish) {
  const Term& term = seen<FollowsBindings>(root);
  Term result = leaf(term);
  if (result.is_empty())
    result.fill(rewrite_parts<FollowsBindings>(term, false, shallow_depth, leaf, finish));
  return result;
}

constexpr auto as_is = [](Term copy, bool /*quoted*/) { return copy; };

constexpr auto simplified = [](Term copy, bool /*quoted*/) {
  if (copy.is_plain()) return copy;
  return simplify(std::move(copy), nullptr);
};

bool is_settled(const Term& term) { return term.is_ground() || !term.is_compound(); }

// Whether the term is small, and nothing else refers to any counted part of it.
bool is_sole_owner(const Term& term, int depth) {
  if (term.is_temporary_constant()) return false;
  if (term.is_variable()) return term.cell().references == 1 && term.cell().value.is_empty();
  if (!term.is_compound()) {
    if (!term.is_string()) return term.is_atom();
    return references::count_of(term.bits()) == 1 && !term.target<StringData>()->is_slice();
  }
  if (depth == 0 || term.compound().references != 1) return false;
  const Term* part = term.compound().begin();
  const Term* end = term.compound().end();
  while (part != end && (part->is_lasting() || is_sole_owner(*part, depth - 1))) ++part;
  return part == end;
}

bool has_work_near_top(const Term& term, int& parts_left) {
  if (term.is_ground() || term.is_unbound() || --parts_left < 0) return false;
  return !term.is_plain() || std::ranges::any_of(term.compound().parts(), [&](const Term& part) {
    return has_work_near_top(part, parts_left);
  });
}

}  // namespace

Term resolve_lazily(const Term& term, Evaluator* evaluator) {
  int parts_left = shallow_depth;
  return has_work_near_top(term, parts_left) ? resolve(term, evaluator) : term;
}

Term resolve_slowly(const Term& term, Evaluator* evaluator) {
  return rewrite(
      term, [](const Term& part) { return is_settled(part) ? part : Term(); },
      [&](Term copy, bool quoted) {
        if (copy.is_plain()) return copy;
        return simplify(std::move(copy), quoted ? nullptr : evaluator);
      });
}

const Term& Renaming::fix(const Term& original, Term replacement) {
  for (const auto& [from, to] : few_) {
    if (from.is(original)) return to;
  }
  if (replacement.is_empty()) replacement = Term::variable(original.cell().name);
  if (few_.size() < 16) return few_.emplace_back(original, std::move(replacement)).second;
  if (!many_) many_ = std::make_unique<decltype(many_)::element_type>();
  return many_->try_emplace(original.word(), original, std::move(replacement)).first->second.second;
}

Term Renaming::rename(const Term& term) {
  if (term.is_variable()) return variable(term);
  return rewrite(
      term,
      [&](const Term& part) {
        if (part.is_variable()) return variable(part);
        return is_settled(part) ? part : Term();
      },
      simplified);
}

Term without_bindings(const Term& term) {
  return rewrite<false>(
      term,
      [](const Term& part) {
        if (!part.is_variable()) return is_settled(part) ? part : Term();
        return part.value().is_variable() ? part.value() : Term::variable(part.cell().name);
      },
      as_is);
}

void detach(Term& term) {
  if (term.is_lasting() || is_sole_owner(term, shallow_depth)) return;
  Renaming renaming;
  term = rewrite(
      term,
      [&](const Term& part) {
        if (part.is_lasting() || part.is_atom() || part.is_slot()) return part;
        if (part.is_string()) return Term::string(part.text());
        if (part.is_object()) return part.object().detached();
        return part.is_variable() ? renaming.variable(part) : Term();
      },
      as_is);
}

Abstraction abstract(const Term& term) {
  Abstraction result;
  absl::flat_hash_map<Word, std::size_t> slots;
  result.pattern = rewrite(
      term,
      [&](const Term& part) {
        if (!part.is_variable()) return is_settled(part) ? part : Term();
        const auto [entry, added] = slots.try_emplace(part.word(), slots.size());
        if (slots.size() > Term::slot_limit) throw TermError("this code has too many variables");
        if (added) result.variables.push_back(part);
        return Term::slot(entry->second, part.cell().name);
      },
      simplified);
  return result;
}

bool any_variable(const Term& term, absl::FunctionRef<bool(const Term&)> visit) {
  absl::InlinedVector<const Term*, 16> pending = {&term};
  while (!pending.empty()) {
    const Term& part = pending.back()->value();
    pending.pop_back();
    if (part.is_ground()) continue;
    if (!part.is_compound()) {
      if (visit(part)) return true;
      continue;
    }
    meter::tick(part.compound().size);
    for (std::size_t index = part.compound().size; index > 0; --index) {
      if (!part[index - 1].is_ground()) pending.push_back(&part[index - 1]);
    }
  }
  return false;
}

Term Constants::keep(const Term& term) {
  if (!term.is_counted()) return term;
  const auto copy_of = [&](const Term& original, std::size_t bytes) {
    void* copy = memory_.allocate(bytes, alignof(Term));
    std::memcpy(copy, original.target<void>(), bytes);
    return are_temporary_ ? Term::temporary_constant(original.tag(), copy)
                          : Term::pointer(original.tag(), copy, false);
  };
  return rewrite(
      term,
      [&](const Term& part) {
        if (!part.is_counted()) return part;
        if (part.is_string()) {
          const Term whole =
              part.target<StringData>()->is_slice() ? Term::string(part.text()) : part;
          return copy_of(whole, whole.target<StringData>()->bytes());
        }
        if (part.is_compound()) return Term();
        owned_.push_back(part);
        return part.is_object() ? Term::pointer(Tag::object, &part.object(), false) : part;
      },
      [&](const Term& copy, bool /*quoted*/) {
        return copy_of(copy, Compound::bytes(copy.compound().size));
      });
}

}  // namespace conatus::engine
