#pragma once

#include <winsock2.h>

#include <array>
#include <thread>

#include "runtime/platform/windows/api.h"

namespace conatus::platform {

// Joins the pipes of a child to one socket. Windows can wait for a socket, but only pipes serve
// every program as its standard input and output.
class Relay {
 public:
  Relay(File to_child, File from_child);
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  // The child must have ended.
  ~Relay();

  // The caller closes it.
  [[nodiscard]] SOCKET take_socket() { return std::exchange(outer_, INVALID_SOCKET); }

 private:
  SOCKET outer_;
  SOCKET inner_;
  std::array<std::thread, 2> threads_;
};

}  // namespace conatus::platform
