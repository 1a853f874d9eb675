// The settings of sockets that their libraries leave to the user. The HTTP module has none of our
// other code, so this is all in the header.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#else
#include <fcntl.h>
#include <sys/socket.h>
#endif

namespace conatus::platform {

#ifdef _WIN32

using Socket = SOCKET;

// Windows frees a port at once. Its SO_REUSEADDR would let two programs listen on one.
inline void allow_address_reuse(Socket socket) {
  const BOOL yes = TRUE;
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes),
             sizeof yes);
}

inline void keep_from_children(Socket socket) {
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

#else

using Socket = int;

// The port of a program that has just ended can be had, but not that of one that still listens.
inline void allow_address_reuse(Socket socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

inline void keep_from_children(Socket socket) { fcntl(socket, F_SETFD, FD_CLOEXEC); }

#endif

inline void use_longest_backlog(Socket socket) { listen(socket, SOMAXCONN); }

}  // namespace conatus::platform
