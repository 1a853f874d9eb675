// A queue that links its items through their own `next` and `previous`, and so takes no memory.
#pragma once

#include <cstddef>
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
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* front() const { return first_; }
  // These two give null when there is none.
  [[nodiscard]] Item* back() const { return first_ != nullptr ? last_ : nullptr; }
  [[nodiscard]] Item* before(const Item& item) const {
    return &item != first_ ? item.previous : nullptr;
  }

  [[gnu::always_inline]] void push_back(Item& item) {
    item.next = nullptr;
    item.previous = last_;
    (first_ != nullptr ? last_->next : first_) = &item;
    last_ = &item;
    ++size_;
  }
  // Puts `item` first if `before` is null.
  void insert_after(Item* before, Item& item) {
    item.next = std::exchange(before != nullptr ? before->next : first_, &item);
    item.previous = before;
    (item.next != nullptr ? item.next->previous : last_) = &item;
    ++size_;
  }
  // The new first item keeps its `previous`, which nothing reads.
  Item& pop_front() {
    --size_;
    return *std::exchange(first_, first_->next);
  }
  // It must be there.
  void remove(Item& item) {
    if (&item == first_) return void(pop_front());
    item.previous->next = item.next;
    (item.next != nullptr ? item.next->previous : last_) = item.previous;
    --size_;
  }

 private:
  Item* first_ = nullptr;
  Item* last_ = nullptr;
  std::size_t size_ = 0;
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
