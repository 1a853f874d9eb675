#include "conatus/memory_charge.h"

#include <utility>

#include "runtime/term/charge.h"
#include "runtime/term/meter.h"

namespace conatus {

struct MemoryCharge::Account {
  std::string subject;
  std::size_t bytes = 0;
  engine::pool::Charge charge;
};

MemoryCharge::MemoryCharge(std::string subject) : account_(std::make_unique<Account>()) {
  account_->subject = std::move(subject);
}

MemoryCharge::~MemoryCharge() = default;

void MemoryCharge::add(std::size_t bytes) {
  // Small data is seldom the cause of a shortage, so it does not get the blame.
  constexpr std::size_t large = 1'000'000;
  const engine::Limits& limits = engine::meter::limits();
  const bool fits = bytes <= limits.memory && engine::pool::bytes_held() <= limits.memory - bytes;
  if (!fits && (bytes > large || account_->bytes + bytes > large)) {
    throw engine::LimitError(account_->subject + " needs too much memory", limits,
                             &engine::Limits::memory);
  }
  account_->bytes += bytes;
  account_->charge.add(bytes);
}

}  // namespace conatus
