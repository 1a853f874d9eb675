#include "runtime/platform/windows/relay.h"

#include <cstring>
#include <tuple>

namespace conatus::platform {
namespace {

struct OwnedSocket {
  explicit OwnedSocket(SOCKET made) : socket(made) { require(made != INVALID_SOCKET); }
  OwnedSocket(const OwnedSocket&) = delete;
  OwnedSocket& operator=(const OwnedSocket&) = delete;
  ~OwnedSocket() { closesocket(socket); }

  SOCKET socket;
};

SOCKET new_socket() {
  return WSASocketW(AF_INET, SOCK_STREAM, 0, nullptr, 0,
                    WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}

// Windows has no socketpair().
std::pair<SOCKET, SOCKET> connected_sockets() {
  WSADATA ignored;
  WSAStartup(MAKEWORD(2, 2), &ignored);
  sockaddr_in address = {.sin_family = AF_INET};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* place = reinterpret_cast<sockaddr*>(&address);
  int size = sizeof address;
  const OwnedSocket listener(new_socket());
  OwnedSocket caller(new_socket());
  require(bind(listener.socket, place, size) == 0 && listen(listener.socket, SOMAXCONN) == 0 &&
          getsockname(listener.socket, place, &size) == 0 &&
          connect(caller.socket, place, size) == 0 &&
          getsockname(caller.socket, place, &size) == 0);
  while (true) {
    sockaddr_in from = {};
    OwnedSocket accepted(accept(listener.socket, reinterpret_cast<sockaddr*>(&from), &size));
    // Another program may have connected first.
    if (from.sin_port != address.sin_port || from.sin_addr.s_addr != address.sin_addr.s_addr)
      continue;
    for (const SOCKET each : {caller.socket, accepted.socket}) {
      const BOOL yes = TRUE;
      setsockopt(each, IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&yes), sizeof yes);
    }
    return {std::exchange(caller.socket, INVALID_SOCKET),
            std::exchange(accepted.socket, INVALID_SOCKET)};
  }
}

// What a child no longer reads is dropped. Its end shows on the other pipe.
void pass_to_child(SOCKET socket, const File& pipe) {
  std::array<char, 1U << 16U> block;
  for (int count = 0;
       (count = recv(socket, block.data(), static_cast<int>(block.size()), 0)) > 0;) {
    std::string_view text(block.data(), static_cast<std::size_t>(count));
    std::ignore = write_all(pipe.descriptor(), text);
  }
}

void pass_from_child(const File& pipe, SOCKET socket) {
  for (std::string text; read_some(pipe.descriptor(), text); text.clear()) {
    if (send(socket, text.data(), static_cast<int>(text.size()), 0) == SOCKET_ERROR) return;
  }
  shutdown(socket, SD_SEND);
}

}  // namespace

Relay::Relay(File to_child, File from_child) {
  std::tie(outer_, inner_) = connected_sockets();
  threads_ = {std::thread([this, pipe = std::move(to_child)] { pass_to_child(inner_, pipe); }),
              std::thread([this, pipe = std::move(from_child)] { pass_from_child(pipe, inner_); })};
}

Relay::~Relay() {
  closesocket(outer_);
  shutdown(inner_, SD_BOTH);
  // Whoever has the other socket may neither read it nor have closed it yet.
  CancelIoEx(reinterpret_cast<HANDLE>(inner_), nullptr);
  for (std::thread& thread : threads_) thread.join();
  closesocket(inner_);
}

}  // namespace conatus::platform
