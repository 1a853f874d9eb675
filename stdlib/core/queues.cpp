#include <absl/container/btree_set.h>

#include <algorithm>
#include <deque>

#include "runtime/term/order.h"
#include "stdlib/core/collection_actions.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

class QueueCollection : public Collection {
 public:
  static constexpr std::string_view name = "queue";
  static std::unique_ptr<Collection> make() { return make_queue(false); }

  [[nodiscard]] std::string_view type() const override { return name; }
  // It must not be empty.
  virtual void remove_head() = 0;
};

using ByArrival = std::deque<Term, pool::Allocator<Term>>;
// Unlike a heap, it stays whole if a comparison passes a limit.
using ByPriority = absl::btree_multiset<Term, TermOrder, pool::Allocator<Term>>;

template <typename Values>
class QueueOf final : public QueueCollection {
 public:
  ~QueueOf() override { dispose(values_); }

  [[nodiscard]] std::size_t size() const override { return values_.size(); }
  [[nodiscard]] bool contains(const Term& item) const override {
    return std::ranges::any_of(values_, [&](const Term& each) {
      meter::tick();
      return equal(each, item);
    });
  }
  void for_each_term(absl::FunctionRef<void(const Term&)> visit) const override {
    std::ranges::for_each(values_, visit);
  }
  [[nodiscard]] Term first() const override { return *values_.begin(); }
  void clear() override {
    before_change();
    values_.clear();
  }
  void remove_head() override {
    before_change();
    values_.erase(values_.begin());
  }

 private:
  [[nodiscard]] std::string_view kind() const override {
    return std::is_same_v<Values, ByPriority> ? priority_kind : name;
  }
  void insert(Term item) override {
    if constexpr (std::is_same_v<Values, ByPriority>) {
      values_.insert(std::move(item));
    } else {
      values_.push_back(std::move(item));
    }
  }

  Values values_;
};

bool create_queue(Call& call) {
  const bool by_priority = call.size() > 1 && call.name(1) == priority_kind;
  return call.unify(0, Term::object(make_queue(by_priority).release()));
}

bool queue_head(Call& call) {
  const QueueCollection& queue = subject<QueueCollection>(call);
  return queue.size() > 0 && call.unify(1, with_originals(call, queue.first()));
}

bool remove_from_queue(Call& call) {
  auto& queue = subject<QueueCollection>(call);
  if (queue.size() == 0) return false;
  const Term item = with_originals(call, queue.first());
  queue.remove_head();
  return call.unify(1, item);
}

}  // namespace

std::unique_ptr<Collection> make_queue(bool by_priority) {
  if (by_priority) return std::make_unique<QueueOf<ByPriority>>();
  return std::make_unique<QueueOf<ByArrival>>();
}

void install_queues(Library& library) {
  using enum Touches;
  library.action(".queue.create(-Queue[, +Kind])", nothing, create_queue, R"(
      Makes an empty queue. Items leave it in the order in which they came. If Kind is `priority`,
      the smallest item leaves first.
      > .queue.create(Q, priority); .queue.add_all(Q, [3, 1]); .queue.head(Q, N); .print(N)
      1)");
  library.action(".queue.add(+Queue, +Item)", local, add<QueueCollection>, R"(
      Adds Item to the queue.
      > .queue.create(Q); .queue.add(Q, cy); .queue.add(Q, ann); .print(Q)
      [cy, ann])");
  library.action(".queue.add_all(+Queue, +Items)", local, add_all<QueueCollection>, R"(
      Adds each of Items to the queue.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .print(Q)
      [cy, ann])");
  library.action(".queue.head(+Queue, ?Item)", nothing, queue_head, R"(
      Item is the next item to leave the queue. It stays in the queue.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .queue.head(Q, Who); .print(Who)
      cy)");
  library.action(".queue.remove(+Queue, ?Item)", local, remove_from_queue, R"(
      Takes the next item out of the queue, and gives it as Item.
      > .queue.create(Q); .queue.add_all(Q, [cy, ann]); .queue.remove(Q, _); .print(Q)
      [ann])");
  library.action(".queue.clear(+Queue)", local, clear<QueueCollection>, R"(
      Empties the queue.
      > .queue.create(Q); .queue.add(Q, cy); .queue.clear(Q); .print(.length(Q))
      0)");
  library.action(".queue.copy(+Queue, -Copy)", nothing, copy<QueueCollection>, R"(
      Copy is a new queue with the same items.
      > .queue.create(Q); .queue.add(Q, cy); .queue.copy(Q, R); .queue.clear(Q); .print(R)
      [cy])");
  library.action(".queue.to_list(+Queue, ?List)", nothing, to_list<QueueCollection>, R"(
      List has the queue's items, in the order in which they would leave.
      > .queue.create(Q, priority); .queue.add_all(Q, [3, 1]); .queue.to_list(Q, L); .print(L)
      [1,3])");
}

}  // namespace conatus::engine::core
