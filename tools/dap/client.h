// The editor: what is sent to it, and how its requests are read.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "conatus/value.h"
#include "tools/lsp/channel.h"

namespace conatus::engine::dap {

using Json = nlohmann::json;

// These two throw Error if the field has another type. Some editors send null for what is left out.
template <typename Field>
[[nodiscard]] Field field_of(const Json& object, const char* name, Field usual) {
  if (!object.contains(name) || object[name].is_null()) return usual;
  try {
    return object[name].get<Field>();
  } catch (const Json::type_error&) {
    throw Error(std::string(name) + " has the wrong type");
  }
}

template <typename Field>
[[nodiscard]] Field field_of(const Json& object, const char* name) {
  if (!object.contains(name) || object[name].is_null())
    throw Error(std::string(name) + " is missing");
  return field_of(object, name, Field());
}

// The same for a number of items, which is zero if it is left out.
[[nodiscard]] std::size_t count_in(const Json& object, const char* name);
// Null if it is left out. A part is never copied, since that takes a call for each level.
[[nodiscard]] const Json& part_of(const Json& object, const char* name);
// The same, and it must be an array.
[[nodiscard]] const Json& array_in(const Json& object, const char* name);

class Client {
 public:
  [[nodiscard]] lsp::Channel& channel() { return channel_; }

  void respond(const Json& request, Json body);
  // Unless `is_shown`, the editor may keep it to itself.
  void refuse(const Json& request, const std::string& message, bool is_shown);
  void announce(std::string_view event, Json body = Json::object());

 private:
  void send(Json message);

  lsp::Channel channel_;
  std::int64_t sent_ = 0;
};

}  // namespace conatus::engine::dap
