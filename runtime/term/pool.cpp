#include "runtime/term/pool.h"

#include <cstdlib>
#include <utility>

namespace conatus::engine::pool::detail {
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

void report() {
  const std::int64_t change = bytes_in_use() - std::exchange(cache.reported, bytes_in_use());
  if (change != 0) cache.account->bytes.fetch_add(change, std::memory_order_relaxed);
}

// Tells the account only now and then, unless this thread has no cache and may end unseen.
void count(std::int64_t bytes) {
  constexpr std::int64_t worth_reporting = std::int64_t{1} << 16;
  cache.obtained += bytes;
  if (cache.capacity == 0 || std::abs(bytes_in_use() - cache.reported) >= worth_reporting) report();
}

// Opens the thread's cache, and empties it when the thread ends.
struct CacheOwner {
  CacheOwner() { cache.room = cache.capacity = cache_bytes; }
  CacheOwner(const CacheOwner&) = delete;
  CacheOwner& operator=(const CacheOwner&) = delete;
  ~CacheOwner() {
    const std::int64_t cached = cache.capacity - cache.room;
    cache.room = cache.capacity = 0;
    count(-cached);
    for (Block*& first : cache.free) {
      while (Block* block = first) {
        first = block->next;
        ::operator delete(block);
      }
    }
  }
};

}  // namespace

void* obtain(std::size_t size) {
  thread_local const CacheOwner owner;
  void* block = ::operator new(size);
  count(static_cast<std::int64_t>(size));
  return block;
}

void give_back(void* block, std::size_t size) noexcept {
  count(-static_cast<std::int64_t>(size));
  ::operator delete(block);
}

Account* switch_account(Account* account) noexcept {
  if (account != cache.account) report();
  return std::exchange(cache.account, account);
}

}  // namespace conatus::engine::pool::detail
