// Small blocks, recycled by the thread that frees them. Nearly every term, frame, event and
// message comes from here, so this is also where memory is counted.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <memory_resource>
#include <new>
#include <set>
#include <vector>

#include "runtime/platform/thread_local.h"

namespace conatus::engine::pool {

// The memory of one system. Threads bring it up to date now and then, and when they leave it.
struct Account : std::enable_shared_from_this<Account> {
  std::atomic<std::int64_t> bytes = 0;
};

inline constinit Account outside_any_system;

namespace detail {

constexpr std::size_t grain = 8;
constexpr std::size_t largest = 256;

struct Block {
  Block* next;
};

struct Cache {
  std::array<Block*, (largest / grain) + 1> free;
  std::int64_t room;      // Bytes that may still be cached; none until the thread first allocates.
  std::int64_t obtained;  // Bytes taken from the allocator, less those given back.
  std::int64_t capacity;
  std::int64_t reported;  // What bytes_in_use() was when the account last heard of it.
  Account* account;
};

CONATUS_THREAD_LOCAL extern platform::ThreadLocal<Cache> cache;

void* obtain(std::size_t size);
void give_back(void* block, std::size_t size) noexcept;
// Gives the account that this thread had.
Account* switch_account(Account* account) noexcept;

}  // namespace detail

// Takes the place of operator new, for the whole process. Gives false if that has been used
// already.
[[nodiscard]] bool set_upstream(std::pmr::memory_resource& resource);
// From now on this thread keeps that many bytes of freed blocks, if that is more than it did.
void enlarge_cache(std::int64_t bytes);

// `size` is a multiple of eight.
[[gnu::always_inline]] inline void* allocate(std::size_t size) {
  if (size <= detail::largest) {
    detail::Block*& first = detail::cache->free[size / detail::grain];
    if (detail::Block* block = first) [[likely]] {
      first = block->next;
      detail::cache->room += static_cast<std::int64_t>(size);
      return block;
    }
  }
  return detail::obtain(size);
}

[[gnu::always_inline]] inline void release(void* block, std::size_t size) noexcept {
  if (size <= detail::largest && detail::cache->room > 0) [[likely]] {
    detail::Block*& first = detail::cache->free[size / detail::grain];
    first = new (block) detail::Block{first};
    detail::cache->room -= static_cast<std::int64_t>(size);
    return;
  }
  detail::give_back(block, size);
}

// What this thread has allocated, less what it has released. Only differences mean anything.
[[nodiscard]] inline std::int64_t bytes_in_use() {
  return detail::cache->obtained - (detail::cache->capacity - detail::cache->room);
}

// What this thread's system holds, give or take a megabyte for each of its threads.
[[nodiscard]] inline std::uint64_t bytes_held() {
  const std::int64_t bytes = detail::cache->account->bytes.load(std::memory_order_relaxed);
  return bytes > 0 ? static_cast<std::uint64_t>(bytes) : 0;
}

// The same to the byte, while no other thread works for the system.
[[nodiscard]] inline std::int64_t exact_bytes_held() {
  return detail::cache->account->bytes + bytes_in_use() - detail::cache->reported;
}

// While it lasts, what this thread allocates and releases counts for that account.
class Scope {
 public:
  explicit Scope(Account& account) : outer_(detail::switch_account(&account)) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { detail::switch_account(outer_); }

 private:
  Account* outer_;
};

// For containers that a program can make large, so that they count too.
template <typename Item>
struct Allocator {
  using value_type = Item;

  Allocator() = default;
  template <typename Other>
  Allocator(const Allocator<Other>& /*other*/) {}  // NOLINT(google-explicit-constructor)

  [[nodiscard]] static Item* allocate(std::size_t count) {
    return static_cast<Item*>(pool::allocate(bytes(count)));
  }
  static void deallocate(Item* items, std::size_t count) {
    release(static_cast<void*>(items), bytes(count));
  }
  bool operator==(const Allocator&) const = default;

 private:
  static std::size_t bytes(std::size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
    return ((count * sizeof(Item)) + detail::grain - 1) & ~(detail::grain - 1);
  }
};

template <typename Item>
using Vector = std::vector<Item, Allocator<Item>>;
template <typename Key, typename Value, typename Order = std::less<Key>>
using Map = std::map<Key, Value, Order, Allocator<std::pair<const Key, Value>>>;
template <typename Item>
using Set = std::set<Item, std::less<Item>, Allocator<Item>>;

// Derive from this to be allocated from the pool.
struct Pooled {
  // NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): the sized form is the match.
  static void* operator new(std::size_t size) { return allocate(size); }
  static void operator delete(void* block, std::size_t size) noexcept { release(block, size); }
};

}  // namespace conatus::engine::pool
