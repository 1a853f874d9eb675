// An HTTP server on the loopback interface. It is a module, since its library is slow to load.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "conatus/export.h"

namespace conatus::engine::viewer {

struct Request {
  std::string method;
  std::string path;
  std::string host;
  std::optional<std::string> origin;
  std::multimap<std::string, std::string> parameters;

  // Empty if there is none.
  [[nodiscard]] std::string parameter(const std::string& name) const {
    const auto found = parameters.find(name);
    return found != parameters.end() ? found->second : "";
  }
};

struct Response {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  // Instead of a body: called for each piece, until it gives none or the client has gone.
  std::function<std::optional<std::string>()> stream;
};

// Called on the server's threads.
class Site {
 public:
  Site() = default;
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  virtual ~Site() = default;

  // Asked before any body is read.
  [[nodiscard]] virtual std::optional<Response> refusal(const Request& request) const = 0;
  [[nodiscard]] virtual Response answer(const Request& request, const std::string& body) = 0;
};

// Destroying it waits for the answers in progress.
class Server {
 public:
  Server() = default;
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  virtual ~Server() = default;

  // Gives the port, or -1 if it cannot be had. Zero asks for any.
  [[nodiscard]] virtual int bind(int port) = 0;
  virtual void start(Site& site) = 0;
};

}  // namespace conatus::engine::viewer

extern "C" CONATUS_EXPORT conatus::engine::viewer::Server* conatus_make_server();
