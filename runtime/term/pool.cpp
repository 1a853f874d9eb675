#include "runtime/term/pool.h"

namespace conatus::engine::pool::detail {
namespace {

#if defined(__SANITIZE_ADDRESS__)
constexpr std::int64_t cache_bytes = 0;  // Recycling would hide a use after free.
#else
constexpr std::int64_t cache_bytes = std::int64_t{1} << 19;
#endif

// Opens the thread's cache, and empties it when the thread ends.
struct CacheOwner {
  CacheOwner() { cache.room = cache.capacity = cache_bytes; }
  CacheOwner(const CacheOwner&) = delete;
  CacheOwner& operator=(const CacheOwner&) = delete;
  ~CacheOwner() {
    cache.room = cache.capacity = 0;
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
  cache.obtained += static_cast<std::int64_t>(size);
  return block;
}

void give_back(void* block, std::size_t size) noexcept {
  cache.obtained -= static_cast<std::int64_t>(size);
  ::operator delete(block);
}

}  // namespace conatus::engine::pool::detail
