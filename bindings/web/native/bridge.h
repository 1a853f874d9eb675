// Calls between C++ and JavaScript. Each has a name, and its arguments and result are JSON.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>
#include <utility>

#include "conatus/value.h"

namespace conatus::web {

using Json = nlohmann::json;

// Throws Error if the JavaScript has thrown.
Json call_javascript(const char* name, const Json& arguments);

template <typename... Arguments>
Json javascript(const char* name, const Arguments&... arguments) {
  return call_javascript(name, Json::array({Json(arguments)...}));
}

void add_method(const char* name, std::function<Json(const Json& arguments)> method);

template <typename Result, typename... Parameters>
void add_typed_method(const char* name, std::function<Result(Parameters...)> method) {
  add_method(name, [method = std::move(method)](const Json& arguments) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> Json {
      if constexpr (std::is_void_v<Result>) {
        method(arguments.at(Index).template get<std::decay_t<Parameters>>()...);
        return nullptr;
      } else {
        return method(arguments.at(Index).template get<std::decay_t<Parameters>>()...);
      }
    }(std::index_sequence_for<Parameters...>());
  });
}

// Lets JavaScript call a lambda.
template <typename Lambda>
void expose(const char* name, Lambda method) {
  add_typed_method(name, std::function(std::move(method)));
}

// Each is in the file of its name. Those of the command and the editor are in tools/main/web.
void expose_actions();
void expose_command();
void expose_completions();
void expose_editor();
void expose_environment();
void expose_system();
void expose_terms();

}  // namespace conatus::web

// src/terms.ts describes the form.
template <>
struct nlohmann::adl_serializer<conatus::Value> {
  static conatus::Value from_json(const json& term);
  static void to_json(json& term, const conatus::Value& value);
};
