#include "runtime/logic/sequence.h"

#include <memory>

#include "runtime/term/list.h"

namespace conatus::engine {
namespace {

// `link(position)` gives an entry's place in the chain.
template <typename Chain, typename Links>
void link_in(Chain& chain, Position position, bool at_front, const Links& link) {
  if (chain.size++ == 0) {
    link(position) = {};
    chain.first = chain.last = position;
  } else if (at_front) {
    link(position) = {.next = chain.first};
    chain.first = link(chain.first).previous = position;
  } else {
    link(position) = {.previous = chain.last};
    chain.last = link(chain.last).next = position;
  }
}

template <typename Chain, typename Links>
void link_out(Chain& chain, Position position, const Links& link) {
  const auto [next, previous] = link(position);
  (previous != nowhere ? link(previous).next : chain.first) = next;
  (next != nowhere ? link(next).previous : chain.last) = previous;
  --chain.size;
}

}  // namespace

void Sequence::Index::add(const Term& head, Position position, bool at_front) {
  if (position >= links.size()) links.resize(std::size_t{position} + 1);
  const std::optional<std::uint64_t> value = hash(head);
  link_in(value ? chains[*value] : open, position, at_front,
          [&](Position at) -> Link& { return links[at]; });
}

void Sequence::Index::remove(const Term& head, Position position) {
  const std::optional<std::uint64_t> value = hash(head);
  const auto found = value ? chains.find(*value) : chains.end();
  link_out(value ? found->second : open, position, [&](Position at) -> Link& { return links[at]; });
  if (value && found->second.size == 0) chains.erase(found);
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
      name_(other.name_) {}

Sequence::~Sequence() { drop_indexes(); }

void Sequence::drop_indexes() {
  for (Index* index = indexes_.exchange(nullptr); index != nullptr;)
    delete std::exchange(index, index->next);
}

void Sequence::insert(Term head, Term payload, std::int64_t order) {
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
  code_count_ += entry.is_code() ? 1U : 0U;
  link_in(all_, position, order < 0, [&](Position at) -> Link& { return entries_[at].link; });
  for (Index* index = indexes_.load(std::memory_order_relaxed); index != nullptr;
       index = index->next) {
    index->add(entry.head, position, order < 0);
  }
}

void Sequence::erase(Position position) {
  Entry& entry = entries_[position];
  for (Index* index = indexes_.load(std::memory_order_relaxed); index != nullptr;
       index = index->next) {
    index->remove(entry.head, position);
  }
  link_out(all_, position, [&](Position at) -> Link& { return entries_[at].link; });
  code_count_ -= entry.is_code() ? 1U : 0U;
  entry.head.clear();
  entry.payload.clear();
  entry.order = 0;
  entry.link.next = std::exchange(free_, position);
}

void Sequence::share(Constants& constants) {
  name_ = constants.keep(name_);
  for (Position at = all_.first; at != nowhere; at = entries_[at].link.next) {
    entries_[at].head = constants.keep(entries_[at].head);
    entries_[at].payload = constants.keep(entries_[at].payload);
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
  const std::optional<std::uint64_t> hash = by_head.hash(head);
  // No fact shares a variable with another, so there is no need to look through all that have one.
  if (!hash && any_variable(head, [](const Term& part) { return part.is_variable(); }))
    return nowhere;
  position = (hash ? by_head.chain(*hash) : by_head.open).first;
  while (position != nowhere && !is_it(position)) position = by_head.links[position].next;
  return position;
}

const Sequence::Index& Sequence::index(std::size_t argument) const {
  std::unique_ptr<Index> built;
  for (Index* first = indexes_.load(std::memory_order_acquire);;) {
    for (const Index* index = first; index != nullptr; index = index->next) {
      if (index->argument == argument) return *index;
    }
    if (!built) {
      built = std::make_unique<Index>();
      built->argument = argument;
      built->links.resize(entries_.size());
      for (Position at = all_.first; at != nowhere; at = entries_[at].link.next) {
        built->add(entries_[at].head, at, false);
      }
    }
    built->next = first;
    if (indexes_.compare_exchange_strong(first, built.get())) return *built.release();
  }
}

void Cursor::narrow(std::size_t argument, const Term& value, std::size_t& candidates) {
  if (value.is_slot() || value.is_variable() || !value.is_plain()) return;
  const std::optional<std::uint64_t> hash = hash_of(value);
  if (!hash) return;
  const Sequence::Index& index = sequence_->index(argument);
  const Sequence::Chain chain = index.chain(*hash);
  if (chain.size + index.open.size >= candidates) return;
  candidates = chain.size + index.open.size;
  index_ = &index;
  hash_ = *hash;
  argument_ = argument;
  keyed_ = chain.first;
  open_ = index.open.first;
}

void Cursor::restore(const Sequence* sequence, const Bookmark& bookmark) {
  sequence_ = sequence;
  if (sequence == nullptr) {
    keyed_ = open_ = nowhere;
  } else if (index_ == nullptr) {
    keyed_ = seek(sequence->all_, keyed_, bookmark.keyed, bookmark.passed);
  } else {
    index_ = &sequence->index(argument_);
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
