// A queue that links its items through their own `next`, and so takes no memory of its own.
#pragma once

#include <memory>
#include <utility>

namespace conatus::engine {

template <typename Item>
class Chain {
 public:
  class Iterator {
   public:
    explicit Iterator(Item* item) : item_(item) {}
    Item& operator*() const { return *item_; }
    Iterator& operator++() {
      item_ = item_->next;
      return *this;
    }
    bool operator==(const Iterator&) const = default;

   private:
    Item* item_;
  };

  [[nodiscard]] Iterator begin() const { return Iterator(first_); }
  [[nodiscard]] Iterator end() const { return Iterator(nullptr); }
  [[nodiscard]] bool empty() const { return first_ == nullptr; }
  [[nodiscard]] Item* front() const { return first_; }

  [[gnu::always_inline]] void push_back(Item& item) {
    item.next = nullptr;
    (first_ != nullptr ? last_->next : first_) = &item;
    last_ = &item;
  }
  // Puts `item` first if `before` is null.
  void insert_after(Item* before, Item& item) {
    item.next = std::exchange(before != nullptr ? before->next : first_, &item);
    if (item.next == nullptr) last_ = &item;
  }
  Item& pop_front() { return *std::exchange(first_, first_->next); }

  // Calls `removed` with each item that is taken out.
  template <typename Predicate, typename Removed>
  void remove_if(const Predicate& unwanted, const Removed& removed) {
    for (Item* item = std::exchange(first_, nullptr); item != nullptr;) {
      Item& current = *std::exchange(item, item->next);
      unwanted(current) ? removed(current) : push_back(current);
    }
  }
  // Whether it was there.
  bool remove(const Item& item) {
    Item* before = nullptr;
    for (Item** link = &first_; *link != nullptr; before = *link, link = &before->next) {
      if (*link != &item) continue;
      *link = item.next;
      if (last_ == &item) last_ = before;
      return true;
    }
    return false;
  }

 private:
  Item* first_ = nullptr;
  Item* last_ = nullptr;
};

// A chain that owns its items.
template <typename Item>
class Queue : public Chain<Item> {
 public:
  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  ~Queue() {
    while (!this->empty()) pop();
  }

  void push(std::unique_ptr<Item> item) { this->push_back(*item.release()); }
  void push_front(std::unique_ptr<Item> item) { this->insert_after(nullptr, *item.release()); }
  std::unique_ptr<Item> pop() { return std::unique_ptr<Item>(&this->pop_front()); }
};

}  // namespace conatus::engine
