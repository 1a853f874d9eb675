// Counts memory that does not come from the pool, for as long as its owner lasts.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/term/pool.h"

namespace conatus::engine::pool {

class Charge {
 public:
  Charge() = default;
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { detail::process_bytes -= bytes_; }

  void add(std::size_t bytes) {
    bytes_ += static_cast<std::int64_t>(bytes);
    detail::process_bytes += static_cast<std::int64_t>(bytes);
  }

 private:
  std::int64_t bytes_ = 0;
};

}  // namespace conatus::engine::pool
