#include "runtime/logic/sequence.h"

#include <algorithm>
#include <bit>
#include <memory>

#include "runtime/compile/code.h"
#include "runtime/term/list.h"
#include "runtime/term/unify.h"

namespace conatus::engine {
namespace {

constexpr std::uint64_t absent = 0;  // The hash of a field that an entry does not have.
constexpr unsigned most_arguments_indexed = 48;

// Puts an entry after `before`, or else first. `link(position)` gives an entry's place in the
// chain.
template <typename Chain, typename Links>
void link_in(Chain& chain, Position position, Position before, const Links& link) {
  const Position after =
      std::exchange(before != nowhere ? link(before).next : chain.first, position);
  (after != nowhere ? link(after).previous : chain.last) = position;
  link(position) = {after, before};
  ++chain.size;
}

template <typename Chain, typename Links>
void link_out(Chain& chain, Position position, const Links& link) {
  const auto [next, previous] = link(position);
  (previous != nowhere ? link(previous).next : chain.first) = next;
  (next != nowhere ? link(next).previous : chain.last) = previous;
  --chain.size;
}

std::optional<std::uint64_t> hash_of_annotation(const Term& payload, Word name) {
  if (payload.is_atom()) return known("source").word() == name ? payload.word() : absent;
  if (!payload.is_list() || !payload.is_ground()) return std::nullopt;
  const Term* found = nullptr;
  for (const Term& each : Items(payload)) {
    if (!is_literal(each) && !each.is_plain()) return std::nullopt;
    const Term& core = core_of(each);
    if (core.is_structure() && core[0].word() == name && std::exchange(found, &core[1]) != nullptr)
      return std::nullopt;
  }
  return found != nullptr ? hash_of(*found) : absent;
}

const Term& value_in(const Term* slots, const Term& pattern) {
  if (slots == nullptr || !pattern.is_slot()) return pattern.value();
  const Term& held = slots[pattern.slot_index()];
  return held.is_empty() ? pattern : held.value();
}

bool is_known(const Term& value) { return value.is_plain() && !value.is_slot(); }

}  // namespace

std::optional<std::uint64_t> Sequence::Index::hash(const Entry& entry) {
  if (field == whole_head) return hash_of(entry.head);
  if (is_annotation(field)) return hash_of_annotation(entry.payload, field);
  if (field == argument_set) {
    if (std::ranges::all_of(arguments_of(entry.head), fits_plain_variable)) return absent;
    return std::nullopt;
  }
  const auto hash_of_part = [&](const Term& part) {
    const std::optional<std::uint64_t> found = hash_of(part);
    has_open_parts = has_open_parts || (!found && part.is_compound());
    return found;
  };
  if ((field & argument_set) != 0) {
    std::uint64_t all = 0;
    for (Field rest = field ^ argument_set; rest != 0; rest &= rest - 1) {
      const auto one =
          hash_of_part(arguments_of(entry.head)[static_cast<unsigned>(std::countr_zero(rest))]);
      if (!one) return std::nullopt;
      all = mix_hash(all, *one);
    }
    return all;
  }
  const Term* part = &entry.head;
  for (int shift = (static_cast<int>(std::bit_width(field)) - 1) / 8 * 8; shift >= 0; shift -= 8) {
    const Term& whole = core_of(part->value());
    const std::size_t position = (field >> static_cast<unsigned>(shift) & 0xFFU) - 1;
    if (!is_known(whole)) return std::nullopt;
    if (!whole.is_compound() || position >= whole.compound().size) return absent;
    part = &whole[position];
  }
  return hash_of_part(part->value());
}

void Sequence::add_to(Index& index, Position position) const {
  index.links.grow_to(std::size_t{position} + 1);
  const std::optional<std::uint64_t> hash = index.hash(entries_[position]);
  Chain& chain = hash ? index.chains[*hash] : index.open;
  // It belongs at one end, unless its annotations have changed.
  const std::int64_t order = entries_[position].order;
  Position before = chain.last;
  for (Position after = chain.first; before != nowhere && entries_[before].order > order;
       before = index.links[before].previous, after = index.links[after].next) {
    if (entries_[after].order < order) continue;
    before = index.links[after].previous;
    break;
  }
  link_in(chain, position, before, [&](Position at) -> Link& { return index.links[at]; });
}

void Sequence::remove_from(Index& index, Position position) const {
  const std::optional<std::uint64_t> hash = index.hash(entries_[position]);
  const auto leave = [&](Chain& chain) {
    link_out(chain, position, [&](Position at) -> Link& { return index.links[at]; });
    return chain.size > 0;
  };
  hash ? index.chains.update(*hash, leave) : void(leave(index.open));
}

Sequence::Sequence(const Term& name)
    : name_(is_decorated(name)
                ? decorate(functor_of(name), namespace_of(name), is_negated(name), Term::nil())
                : functor_of(name)) {}

Sequence::Sequence(const Sequence& other)
    : entries_(other.entries_),
      all_(other.all_),
      free_(other.free_),
      code_count_(other.code_count_),
      slot_count_(other.slot_count_),
      name_(other.name_) {}

Sequence::~Sequence() { drop_indexes(); }

void Sequence::drop_indexes() {
  for (Index* index = indexes_.exchange(nullptr); index != nullptr;)
    delete std::exchange(index, index->next);
}

Position Sequence::insert(Term head, Term payload, std::int64_t order) {
  Position position = free_;
  if (position != nowhere) {
    free_ = entries_[position].link.next;
  } else {
    position = static_cast<Position>(entries_.size());
    entries_.emplace_back();
  }
  Entry& entry = entries_[position];
  entry.head.fill(std::move(head));
  entry.payload.fill(std::move(payload));
  entry.order = order;
  if (entry.is_code()) {
    ++code_count_;
    note_slots(entry.payload);
  }
  link_in(all_, position, order < 0 ? nowhere : all_.last,
          [&](Position at) -> Link& { return entries_[at].link; });
  for (Index* index = indexes_.load(std::memory_order_relaxed); index != nullptr;
       index = index->next) {
    add_to(*index, position);
  }
  return position;
}

void Sequence::erase(Position position) {
  Entry& entry = entries_[position];
  for (Index* index = indexes_.load(std::memory_order_relaxed); index != nullptr;
       index = index->next) {
    remove_from(*index, position);
  }
  link_out(all_, position, [&](Position at) -> Link& { return entries_[at].link; });
  code_count_ -= entry.is_code() ? 1U : 0U;
  entry.head.clear();
  entry.payload.clear();
  entry.order = 0;
  entry.link.next = std::exchange(free_, position);
}

void Sequence::set_payload(Position position, Term payload) {
  if (payload.is_object()) note_slots(payload);
  Index* const first = indexes_.load(std::memory_order_relaxed);
  for (Index* index = first; index != nullptr; index = index->next) {
    if (is_annotation(index->field)) remove_from(*index, position);
  }
  entries_[position].payload = std::move(payload);
  for (Index* index = first; index != nullptr; index = index->next) {
    if (is_annotation(index->field)) add_to(*index, position);
  }
}

void Sequence::note_slots(const Term& code) {
  const std::size_t needed = static_cast<const Code&>(code.object()).slot_count;
  slot_count_ = std::max(slot_count_, static_cast<std::uint16_t>(needed));
}

void Sequence::share(Constants& constants) {
  name_ = constants.keep(name_);
  for (Position at = all_.first; at != nowhere; at = entries_[at].link.next) {
    entries_[at].head = constants.keep(entries_[at].head);
    entries_[at].payload = constants.keep(entries_[at].annotations().packed());
  }
}

Position Sequence::find(const Term& head) const {
  const auto is_it = [&](Position position) {
    return !entries_[position].is_code() && equal(entries_[position].head, head);
  };
  Position position = all_.first;
  if (size() <= few) {
    while (position != nowhere && !is_it(position)) position = entries_[position].link.next;
    return position;
  }
  const Index& by_head = index(whole_head);
  const std::optional<std::uint64_t> hash = hash_of(head);
  // No fact shares a variable with another, so there is no need to look through all that have one.
  if (!hash && any_variable(head, [](const Term& part) { return part.is_variable(); }))
    return nowhere;
  position = (hash ? by_head.chain(*hash) : by_head.open).first;
  while (position != nowhere && !is_it(position)) position = by_head.links[position].next;
  return position;
}

bool Sequence::all_fit(std::span<const Term> arguments, const Term* slots) const {
  if (size() <= few || has_code() || arguments.size() > most_arguments_indexed) return false;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const Term& value = value_in(slots, arguments[position]);
    const auto is_same = [&](const Term& other) { return value_in(slots, other).is(value); };
    if ((!value.is_slot() && !value.is_variable()) ||
        std::ranges::any_of(arguments.first(position), is_same))
      return false;
  }
  return index(argument_set).open.size == 0;
}

const Sequence::Index& Sequence::index(Field field) const {
  std::unique_ptr<Index> built;
  for (Index* first = indexes_.load(std::memory_order_acquire);;) {
    for (const Index* index = first; index != nullptr; index = index->next) {
      if (index->field == field) return *index;
    }
    if (!built) {
      built = std::make_unique<Index>();
      built->field = field;
      built->links.grow_to(entries_.size());
      for (Position at = all_.first; at != nowhere; at = entries_[at].link.next) {
        add_to(*built, at);
      }
    }
    built->next = first;
    if (indexes_.compare_exchange_strong(first, built.get())) return *built.release();
  }
}

void Cursor::narrow(std::span<const Term> arguments, const Term* annotations, const Term* slots) {
  std::size_t candidates = sequence_->size();
  const std::size_t count = std::min<std::size_t>(arguments.size(), most_arguments_indexed);
  Field constants = 0;
  std::uint64_t hash = 0;
  for (std::size_t index = 0; index < count; ++index) {
    const Term& value = value_in(slots, arguments[index]);
    if (!value.is_constant()) continue;
    constants |= Field{1} << index;
    hash = mix_hash(hash, hash_of(value).value_or(0));
  }
  if (constants != 0)
    consider(sequence_->index(Sequence::argument_set | constants), hash, candidates);
  for (std::size_t index = 0; candidates > Sequence::few && index < count; ++index) {
    const Field bit = Field{1} << index;
    // One constant alone can do better than all of them only if some entries have variables.
    if ((constants & bit) == 0 || (constants != bit && (index_ == nullptr || open_ != nowhere))) {
      narrow_by_part(Sequence::argument_set | bit, index + 2, value_in(slots, arguments[index]),
                     candidates);
    }
  }
  if (annotations == nullptr) return;
  for (const Term& wanted : Items(value_in(slots, *annotations))) {
    if (candidates <= Sequence::few || !wanted.is_structure()) continue;
    const Term& value = value_in(slots, wanted[1]);
    if (const auto found = is_known(value) ? hash_of(value) : std::nullopt)
      consider(sequence_->index(wanted[0].word()), *found, candidates);
  }
}

// `field` is the index for all of `value`, and `path` leads to it.
void Cursor::narrow_by_part(Field field, Field path, const Term& value, std::size_t& candidates) {
  constexpr Field longest_path = Field{1} << 40U;
  constexpr std::size_t most_parts = 16;
  if (!is_known(value)) return;
  if (value.is_ground() || sequence_->has_code() || hash_of(value)) {
    const Sequence::Index& index = sequence_->index(field);
    // Hashing a long list must not be the price of ruling out a clause or two.
    if (value.is_constant() || index.open.size + (Sequence::few / 2) < candidates) {
      if (const std::optional<std::uint64_t> hash = hash_of(value))
        consider(index, field == path ? *hash : mix_hash(0, *hash), candidates);
    }
    if (!index.has_open_parts && (value.is_ground() || index.chains.is_smaller_than(Sequence::few)))
      return;
  }
  if (!value.is_compound() || path >= longest_path) return;
  const std::size_t count = std::min<std::size_t>(value.compound().size, most_parts);
  // Facts seldom differ in a functor, so that comes last.
  for (std::size_t step = 1; candidates > Sequence::few && step <= count; ++step) {
    const std::size_t position = value.is_structure() ? step % count : step - 1;
    const Field inner = path << 8U | (position + 1);
    narrow_by_part(inner, inner, value[position].value(), candidates);
  }
}

void Cursor::consider(const Sequence::Index& index, std::uint64_t hash, std::size_t& candidates) {
  const Sequence::Chain chain = index.chain(hash);
  if (chain.size + index.open.size >= candidates) return;
  candidates = chain.size + index.open.size;
  index_ = &index;
  hash_ = hash;
  field_ = index.field;
  keyed_ = chain.first;
  open_ = index.open.first;
}

void Cursor::restore(const Sequence* sequence, const Bookmark& bookmark) {
  sequence_ = sequence;
  if (sequence == nullptr) {
    keyed_ = open_ = nowhere;
  } else if (index_ == nullptr) {
    keyed_ = seek(sequence->all_, keyed_, bookmark.keyed, bookmark.passed);
  } else if (Sequence::is_annotation(field_)) {
    // An entry changes chains when its annotations do, so the old positions say nothing.
    index_ = nullptr;
    open_ = nowhere;
    keyed_ = seek(sequence->all_, nowhere, 0, bookmark.passed);
  } else {
    index_ = &sequence->index(field_);
    keyed_ = seek(index_->chain(hash_), keyed_, bookmark.keyed, bookmark.passed);
    open_ = seek(index_->open, open_, bookmark.open, bookmark.passed);
  }
}

// The first entry of the chain after `passed`. It used to be the one at `was`, with that `order`.
Position Cursor::seek(const Sequence::Chain& chain, Position was, std::int64_t order,
                      std::int64_t passed) const {
  if (was < sequence_->entries_.size() && order_at(was) == order) return was;
  const auto link = [&](Position at) {
    return index_ != nullptr ? index_->links[at] : (*sequence_)[at].link;
  };
  // From both ends at once, since a loop usually removes what it has passed or what lies ahead.
  Position found = nowhere;
  for (Position front = chain.first, back = chain.last; back != nowhere && order_at(back) > passed;
       front = link(front).next, back = link(back).previous) {
    if (order_at(front) > passed) return front;
    found = back;
  }
  return found;
}

}  // namespace conatus::engine
