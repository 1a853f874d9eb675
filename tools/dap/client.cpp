#include "tools/dap/client.h"

#include "tools/lsp/json_text.h"

namespace conatus::engine::dap {
namespace {

Json response_to(const Json& request, bool is_success) {
  return {{"type", "response"},
          {"request_seq", request["seq"]},
          {"command", request["command"]},
          {"success", is_success}};
}

}  // namespace

std::size_t count_in(const Json& object, const char* name) {
  const auto count = field_of<double>(object, name, 0);
  if (count < 0 || count > INT32_MAX) throw Error(std::string(name) + " is out of range");
  return static_cast<std::size_t>(count);
}

const Json& part_of(const Json& object, const char* name) {
  static const Json none;
  return object.contains(name) ? object[name] : none;
}

const Json& array_in(const Json& object, const char* name) {
  const Json& part = part_of(object, name);
  if (!part.is_null() && !part.is_array()) throw Error(std::string(name) + " must be a list");
  return part;
}

void Client::respond(const Json& request, Json body) {
  Json response = response_to(request, true);
  if (!body.is_null()) response["body"] = std::move(body);
  send(std::move(response));
}

void Client::refuse(const Json& request, const std::string& message, bool is_shown) {
  Json response = response_to(request, false);
  response["message"] = message;
  // In the format itself, a pair of braces would be taken for a variable.
  response["body"]["error"] = {{"id", 1},
                               {"format", "{message}"},
                               {"variables", {{"message", message}}},
                               {"showUser", is_shown}};
  send(std::move(response));
}

void Client::announce(std::string_view event, Json body) {
  send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Client::send(Json message) {
  message["seq"] = ++sent_;
  channel_.send(lsp::to_text(message));
}

}  // namespace conatus::engine::dap
