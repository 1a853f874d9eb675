// The settings of a listening socket that the HTTP library leaves to its user.
#pragma once

#include <sys/socket.h>

namespace conatus::platform {

inline void allow_address_reuse(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

inline void use_longest_backlog(int socket) { listen(socket, SOMAXCONN); }

}  // namespace conatus::platform
