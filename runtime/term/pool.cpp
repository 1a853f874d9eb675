#include "runtime/term/pool.h"

#include <cstdlib>
#include <utility>

namespace conatus::engine::pool {
namespace detail {

CONATUS_THREAD_LOCAL platform::ThreadLocal<Cache> cache({.account = &outside_any_system});

namespace {

// GCC tells of the sanitizer in one way, and Clang in another.
#if defined(__SANITIZE_ADDRESS__)
#define CONATUS_CHECKS_ADDRESSES 1
#elif defined(__has_feature)
#define CONATUS_CHECKS_ADDRESSES __has_feature(address_sanitizer)
#endif

#if CONATUS_CHECKS_ADDRESSES
constexpr std::int64_t cache_bytes = 0;  // Recycling would hide a use after free.
#else
constexpr std::int64_t cache_bytes = std::int64_t{1} << 19;
#endif

// Null is operator new. The first block that any thread obtains settles it.
constinit std::atomic<std::pmr::memory_resource*> chosen_upstream = nullptr;
constinit std::atomic<bool> is_upstream_settled = false;

// With 32-bit pointers a class's size may be four more than a multiple of eight. It then shares a
// list with that multiple, so each block has room for either.
constexpr std::size_t odd_half = sizeof(void*) % grain;

void* take_upstream(std::size_t size) {
  size |= odd_half;
  std::pmr::memory_resource* upstream = chosen_upstream.load(std::memory_order_relaxed);
  return upstream != nullptr ? upstream->allocate(size, alignof(std::max_align_t))
                             : ::operator new(size);
}

void return_upstream(void* block, std::size_t size) noexcept {
  std::pmr::memory_resource* upstream = chosen_upstream.load(std::memory_order_relaxed);
  upstream != nullptr ? upstream->deallocate(block, size | odd_half, alignof(std::max_align_t))
                      : ::operator delete(block);
}

void report() {
  const std::int64_t change = bytes_in_use() - std::exchange(cache->reported, bytes_in_use());
  if (change != 0) cache->account->bytes.fetch_add(change, std::memory_order_relaxed);
}

// Tells the account only now and then, unless this thread has no cache and may end unseen.
void count(std::int64_t bytes) {
  constexpr std::int64_t worth_reporting = std::int64_t{1} << 16;
  cache->obtained += bytes;
  if (cache->capacity == 0 || std::abs(bytes_in_use() - cache->reported) >= worth_reporting)
    report();
}

// Opens the thread's cache, and empties it when the thread ends.
struct CacheOwner {
  CacheOwner() {
    is_upstream_settled = true;
    cache->room = cache->capacity = cache_bytes;
  }
  CacheOwner(const CacheOwner&) = delete;
  CacheOwner& operator=(const CacheOwner&) = delete;
  ~CacheOwner() {
    const std::int64_t cached = cache->capacity - cache->room;
    cache->room = cache->capacity = 0;
    count(-cached);
    for (std::size_t size = 0; Block * &first : cache->free) {
      while (Block* block = first) {
        first = block->next;
        return_upstream(block, size);
      }
      size += grain;
    }
  }
};

void open_cache() {
  if (cache->capacity > 0) return;
  thread_local const CacheOwner owner;
}

}  // namespace

void* obtain(std::size_t size) {
  open_cache();
  void* block = take_upstream(size);
  count(static_cast<std::int64_t>(size));
  return block;
}

void give_back(void* block, std::size_t size) noexcept {
  count(-static_cast<std::int64_t>(size));
  return_upstream(block, size);
}

Account* switch_account(Account* account) noexcept {
  if (account != cache->account) report();
  return std::exchange(cache->account, account);
}

}  // namespace detail

bool set_upstream(std::pmr::memory_resource& resource) {
  if (detail::is_upstream_settled) return false;
  detail::chosen_upstream = &resource;
  return true;
}

void enlarge_cache(std::int64_t bytes) {
  using detail::cache;
  detail::open_cache();
  if (cache->capacity == 0 || cache->capacity >= bytes) return;
  cache->room += bytes - std::exchange(cache->capacity, bytes);
}

}  // namespace conatus::engine::pool
