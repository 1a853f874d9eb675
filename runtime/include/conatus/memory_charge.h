// Counts the memory of native code toward the limit `memory`.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "conatus/export.h"

namespace conatus {

// Keep it with the data that it counts: its bytes count until it is destroyed.
class CONATUS_API MemoryCharge {
 public:
  // `subject` is what an error calls the data, such as its file's name.
  explicit MemoryCharge(std::string subject);
  MemoryCharge(const MemoryCharge&) = delete;
  MemoryCharge& operator=(const MemoryCharge&) = delete;
  ~MemoryCharge();

  // Call it before taking `bytes` more, in an action or while an environment is being made. It
  // throws if they would pass the limit; let that exception through.
  void add(std::size_t bytes);

 private:
  struct Account;
  std::unique_ptr<Account> account_;
};

}  // namespace conatus
