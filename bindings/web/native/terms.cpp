#include <cmath>
#include <map>

#include "bindings/web/native/bridge.h"
#include "conatus/binding.h"

namespace conatus::web {
namespace {

// A JavaScript object that agents hold. It stays in JavaScript, under this number.
class Handle final : public binding::Object {
 public:
  Handle(int its_number, std::string type) : number(its_number), type_(std::move(type)) {}

  [[nodiscard]] std::string to_string() const override { return "<" + type_ + ">"; }

  const int number;

 private:
  std::string type_;
};

// One for each object, so that it is equal to itself.
std::map<int, std::weak_ptr<binding::Object>>& handles() {
  static std::map<int, std::weak_ptr<binding::Object>> all;
  return all;
}

Value handle_of(const Json& term) {
  std::weak_ptr<binding::Object>& known = handles()[term[1]];
  std::shared_ptr<binding::Object> handle = known.lock();
  if (!handle) known = handle = std::make_shared<Handle>(term[1], term[2]);
  return handle;
}

Value literal_of(const Json& term) {
  Value made = Value::structure(term[1], term[2].get<std::vector<Value>>());
  if (term.size() == 3) return made;
  if (!term[3].empty()) made = made.annotated(term[3].get<std::vector<Value>>());
  if (term[5] != "default") made = made.qualified(term[5]);
  return term[4].get<bool>() ? made.negated() : made;
}

Json json_of_literal(const Value& literal) {
  Json term = Json::array({"literal", literal.text(), literal.items()});
  if (literal.annotations().empty() && !literal.is_negated() && literal.space() == "default")
    return term;
  for (Json rest : {Json(literal.annotations()), Json(literal.is_negated()), Json(literal.space())})
    term.push_back(std::move(rest));
  return term;
}

Json json_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::number:
      if (std::isfinite(value.number())) return value.number();
      if (std::isnan(value.number())) return Json::array({"number", "NaN"});
      return Json::array({"number", value.number() > 0 ? "Infinity" : "-Infinity"});
    case Value::Kind::string:
      return value.text();
    case Value::Kind::literal:
      return json_of_literal(value);
    case Value::Kind::variable:
      return Json::array({"variable", value.text()});
    case Value::Kind::object:
      if (const auto handle = std::dynamic_pointer_cast<Handle>(value.object<binding::Object>()))
        return Json::array({"handle", handle->number});
      break;
    case Value::Kind::list:
      if (value.tail() == nullptr) return Json::array({"list", value.items()});
      break;
    case Value::Kind::code:
      break;
  }
  return Json::array({"code", value.to_source()});
}

Value value_of(const Json& term) {
  if (term.is_number()) return term.get<double>();
  if (term.is_string()) return term.get<std::string>();
  const auto& kind = term.at(0).get_ref<const std::string&>();
  if (kind == "literal") return literal_of(term);
  if (kind == "list") return Value::list(term[1].get<std::vector<Value>>());
  if (kind == "handle") return handle_of(term);
  const auto& text = term[1].get_ref<const std::string&>();
  if (kind == "number") return std::stod(text);
  return kind == "variable" ? Value::variable(text) : Value::code(text);
}

}  // namespace

void expose_terms() {
  expose("parse", [](const std::string& source) { return Value::parse(source); });
  expose("takeDroppedHandles", [] {
    std::vector<int> dropped;
    for (const auto& [number, handle] : handles()) {
      if (handle.expired()) dropped.push_back(number);
    }
    for (const int number : dropped) handles().erase(number);
    return dropped;
  });
}

}  // namespace conatus::web

conatus::Value nlohmann::adl_serializer<conatus::Value>::from_json(const json& term) {
  return conatus::web::value_of(term);
}

void nlohmann::adl_serializer<conatus::Value>::to_json(json& term, const conatus::Value& value) {
  term = conatus::web::json_of(value);
}
