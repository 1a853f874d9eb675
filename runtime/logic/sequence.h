// The beliefs of one predicate, or the plans for one trigger, in order.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "runtime/logic/annotation_set.h"
#include "runtime/logic/segmented.h"
#include "runtime/term/literal.h"
#include "runtime/term/order.h"
#include "runtime/term/rewrite.h"
#include "runtime/term/term.h"

namespace conatus::engine {

using Position = std::uint32_t;
inline constexpr Position nowhere = std::numeric_limits<Position>::max();

// Entries join at either end and leave from anywhere, in constant time. An index is built when a
// query first needs it, and chains its entries in the same order.
class Sequence : public pool::Pooled {
 public:
  // Up to this many entries, looking at each is faster than hashing.
  static constexpr std::size_t few = 6;

  struct Link {
    Position next = nowhere;
    Position previous = nowhere;
  };

  struct Entry {
    Term head;               // A literal without annotations; a pattern, for code.
    Term payload;            // A fact's packed annotations or its AnnotationSet, or else the code.
    std::int64_t order = 0;  // Rises along the sequence and is never reused. Zero once removed.
    Link link;

    [[nodiscard]] bool is_code() const { return payload.is_object(); }
    [[nodiscard]] Annotations annotations() const { return annotations_in(payload); }
  };
  [[nodiscard]] static Annotations annotations_in(const Term& payload) {
    const AnnotationSet* set = AnnotationSet::in(payload);
    return Annotations::unpack(set != nullptr ? set->content() : payload);
  }

  // `name` is any literal with the sequence's key, and keeps the key's names alive.
  explicit Sequence(const Term& name);
  Sequence(const Sequence& other);
  Sequence& operator=(const Sequence&) = delete;
  ~Sequence();

  [[nodiscard]] const Term& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return all_.size; }
  [[nodiscard]] bool has_code() const { return code_count_ > 0; }
  // The most that any of its code has needed.
  [[nodiscard]] std::uint16_t slot_count() const { return slot_count_; }
  [[nodiscard]] Position first() const { return all_.first; }
  [[nodiscard]] const Entry& operator[](Position position) const { return entries_[position]; }

  // A negative order goes first, and a positive one last.
  Position insert(Term head, Term payload, std::int64_t order);
  void erase(Position position);
  // Gives the one entry a new head, as if it had left and joined again.
  [[gnu::always_inline]] void swap_only(Term& head, std::int64_t order) {
    if (indexes_.load(std::memory_order_relaxed) != nullptr) [[unlikely]]
      drop_indexes();
    Entry& entry = entries_[all_.first];
    entry.order = order;
    swap(entry.head, head);
  }
  void set_payload(Position position, Term payload);
  // Makes every term a constant, before threads share the sequence.
  void share(Constants& constants);
  // The fact that equals `head`.
  [[nodiscard]] Position find(const Term& head) const;
  // Whether it is large, and each entry is sure to give one answer for these arguments, as when
  // they are different variables. An argument may be one of `slots`.
  [[nodiscard]] bool all_fit(std::span<const Term> arguments, const Term* slots = nullptr) const;

 private:
  friend class Cursor;

  // What an index looks at. It is one of these:
  // - a set of arguments, as `argument_set` and a bit for each, or with no bit, whether they all
  //   fit a variable;
  // - a part inside an argument, as the positions that lead to it, plus one, a byte each;
  // - the first argument of an annotation, as the word of its name;
  // - the whole head.
  using Field = std::uint64_t;
  static constexpr Field argument_set = Field{1} << 62U;
  static constexpr Field whole_head = 0;
  [[nodiscard]] static constexpr bool is_annotation(Field field) { return field >> 63U != 0; }

  struct Chain {
    Position first = nowhere;
    Position last = nowhere;
    std::uint32_t size = 0;
  };

  struct Index {
    Field field = 0;
    SegmentedTable<Chain> chains;
    Chain open;                   // Entries that may match any value.
    bool has_open_parts = false;  // Some of those have had a compound, with a variable inside.
    SegmentedVector<Link> links;
    Index* next = nullptr;

    // Nothing for an open entry.
    [[nodiscard]] std::optional<std::uint64_t> hash(const Entry& entry);
    [[nodiscard]] Chain chain(std::uint64_t hash) const { return chains.value_or_default(hash); }
  };

  void add_to(Index& index, Position position) const;
  void remove_from(Index& index, Position position) const;
  void drop_indexes();
  void note_slots(const Term& code);
  // Safe on a sequence that threads share.
  [[nodiscard]] const Index& index(Field field) const;

  SegmentedVector<Entry> entries_;
  Chain all_;
  Position free_ = nowhere;
  std::uint32_t code_count_ = 0;
  std::uint16_t slot_count_ = 0;
  Term name_;
  mutable std::atomic<Index*> indexes_ = nullptr;
};

// Walks, in order, the entries that may match a query.
class Cursor {
 public:
  Cursor() = default;
  explicit Cursor(const Sequence& sequence) : sequence_(&sequence), keyed_(sequence.first()) {}
  // An argument, or that of an annotation, may be one of `slots`.
  [[gnu::always_inline]] Cursor(const Sequence& sequence, std::span<const Term> arguments,
                                const Term* annotations = nullptr, const Term* slots = nullptr)
      : Cursor(sequence) {
    if (sequence.size() > Sequence::few) narrow(arguments, annotations, slots);
  }
  Cursor(const Sequence& sequence, const Term& literal) : Cursor(sequence, arguments_of(literal)) {}

  // The same in place. `sequence` may be null.
  [[gnu::always_inline]] void start(const Sequence* sequence, std::span<const Term> arguments) {
    sequence_ = sequence;
    index_ = nullptr;
    keyed_ = sequence != nullptr ? sequence->first() : nowhere;
    open_ = nowhere;
    if (sequence != nullptr && sequence->size() > Sequence::few)
      narrow(arguments, nullptr, nullptr);
  }

  [[nodiscard]] bool done() const { return (keyed_ & open_) == nowhere; }
  [[nodiscard]] Position position() const { return takes_open() ? open_ : keyed_; }
  [[nodiscard]] const Sequence& sequence() const { return *sequence_; }
  [[nodiscard]] const Sequence::Entry& entry() const { return (*sequence_)[position()]; }
  // Gives the entry, and moves on.
  [[gnu::always_inline]] const Sequence::Entry& take() {
    if (index_ == nullptr) {
      const Sequence::Entry& taken = (*sequence_)[keyed_];
      keyed_ = taken.link.next;
      return taken;
    }
    Position& taken = takes_open() ? open_ : keyed_;
    return (*sequence_)[std::exchange(taken, index_->links[taken].next)];
  }
  [[gnu::always_inline]] void advance() { take(); }

  // Where a cursor was, in terms that survive changes to its sequence.
  struct Bookmark {
    std::int64_t passed = 0;
    std::int64_t keyed = 0;
    std::int64_t open = 0;
  };
  // `passed` is the order of the last entry that it gave.
  [[nodiscard]] Bookmark bookmark(std::int64_t passed) const {
    return {passed, order_at(keyed_), order_at(open_)};
  }
  // `sequence` is what the key names now, and may be null.
  void restore(const Sequence* sequence, const Bookmark& bookmark);

 private:
  using Field = Sequence::Field;

  [[nodiscard]] bool takes_open() const {
    return open_ != nowhere && (keyed_ == nowhere || order_at(open_) < order_at(keyed_));
  }
  [[nodiscard]] std::int64_t order_at(Position position) const {
    return position == nowhere ? 0 : (*sequence_)[position].order;
  }
  // These pick the index that leaves the fewest candidates.
  void narrow(std::span<const Term> arguments, const Term* annotations, const Term* slots);
  void narrow_by_part(Field field, Field path, const Term& value, std::size_t& candidates);
  void consider(const Sequence::Index& index, std::uint64_t hash, std::size_t& candidates);
  [[nodiscard]] Position seek(const Sequence::Chain& chain, Position was, std::int64_t order,
                              std::int64_t passed) const;

  const Sequence* sequence_ = nullptr;
  const Sequence::Index* index_ = nullptr;
  std::uint64_t hash_ = 0;
  Field field_ = 0;
  Position keyed_ = nowhere;
  Position open_ = nowhere;
};

}  // namespace conatus::engine
