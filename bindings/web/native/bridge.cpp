#include "bindings/web/native/bridge.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>

// Both directions answer {"result": ...} or {"error": "..."}, in memory that the caller frees.
extern "C" char* conatus_call_javascript(const char* name, const char* arguments);

namespace conatus::web {
namespace {

using Methods = std::map<std::string, std::function<Json(const Json&)>, std::less<>>;

Methods& methods() {
  static Methods all;
  return all;
}

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json answer_to(const char* name, const char* arguments) {
  try {
    if (methods().empty()) {
      for (const auto add : {expose_actions, expose_command, expose_completions, expose_editor,
                             expose_environment, expose_system, expose_terms})
        add();
    }
    return {{"result", methods().find(name)->second(Json::parse(arguments))}};
  } catch (const std::bad_alloc&) {
    return {{"error", "the program ran out of memory"}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace

void add_method(const char* name, std::function<Json(const Json&)> method) {
  methods().emplace(name, std::move(method));
}

Json call_javascript(const char* name, const Json& arguments) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      conatus_call_javascript(name, text_of(arguments).c_str()), std::free);
  if (!text) throw std::bad_alloc();
  Json answer = Json::parse(text.get());
  if (answer.contains("error")) throw Error(answer["error"].get<std::string>());
  return std::move(answer["result"]);
}

}  // namespace conatus::web

extern "C" char* conatus_call_native(const char* name, const char* arguments) {
  return strdup(conatus::web::text_of(conatus::web::answer_to(name, arguments)).c_str());
}
