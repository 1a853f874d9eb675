// Counts memory that does not come from the pool, for as long as its owner lasts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "runtime/term/pool.h"

namespace conatus::engine::pool {

class Charge {
 public:
  Charge() = default;
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { clear(); }

  // It all counts for the system in which the first bytes are added.
  void add(std::size_t bytes) {
    if (!account_) account_ = detail::cache->account->weak_from_this().lock();
    if (!account_) return;
    bytes_ += static_cast<std::int64_t>(bytes);
    account_->bytes += static_cast<std::int64_t>(bytes);
  }
  void clear() {
    if (account_) account_->bytes -= std::exchange(bytes_, 0);
  }

 private:
  std::shared_ptr<Account> account_;  // The owner may outlive its system.
  std::int64_t bytes_ = 0;
};

}  // namespace conatus::engine::pool
