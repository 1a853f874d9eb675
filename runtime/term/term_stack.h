// A stack of terms. Unlike a vector's, its push is small enough to inline into the solver's loops.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

#include "runtime/term/term.h"

namespace conatus::engine {

class TermStack {
 public:
  TermStack() = default;
  TermStack(const TermStack&) = delete;
  TermStack& operator=(const TermStack&) = delete;
  ~TermStack() {
    shrink(0);
    give_back();
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Term* data() const { return items_; }
  [[nodiscard]] std::span<const Term> all() const { return {items_, size_}; }
  [[nodiscard]] Term& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] Term& back() const { return items_[size_ - 1]; }

  [[gnu::always_inline]] void push(Term term) {
    if (size_ == capacity_) [[unlikely]]
      grow();
    new (items_ + size_++) Term(std::move(term));
  }
  [[gnu::always_inline]] void pop() { std::destroy_at(items_ + --size_); }
  [[gnu::always_inline]] void shrink(std::size_t size) {
    while (size_ > size) pop();
  }

  // Its memory, if it is empty.
  void give_back() {
    if (items_ != nullptr && empty())
      pool::release(std::exchange(items_, nullptr), std::exchange(capacity_, 0) * sizeof(Term));
  }

 private:
  [[gnu::noinline]] void grow() {
    const std::size_t larger = std::max<std::size_t>(8, 2 * capacity_);
    auto* moved = static_cast<Term*>(pool::allocate(larger * sizeof(Term)));
    std::uninitialized_move_n(items_, size_, moved);
    if (items_ != nullptr) pool::release(items_, capacity_ * sizeof(Term));
    items_ = moved;
    capacity_ = larger;
  }

  Term* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace conatus::engine
