#include "stdlib/outside/json_terms.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace conatus::outside {
namespace {

Json array_of(const std::vector<Value>& values) {
  Json array = Json::array();
  for (const Value& value : values) array.push_back(outside::to_json(value));
  return array;
}

std::vector<Value> values_of(const Json& array) {
  if (!array.is_array())
    throw Error("expected an array of terms, but got " + std::string(array.type_name()));
  std::vector<Value> values;
  for (const Json& item : array) values.push_back(outside::from_json(item));
  return values;
}

Json number_json(double number) {
  if (std::isnan(number)) return {{"number", "NaN"}};
  if (std::isinf(number)) return {{"number", number > 0 ? "Infinity" : "-Infinity"}};
  // So that a peer gets 3 and not 3.0.
  const bool is_whole = number == std::trunc(number) && std::abs(number) < 0x1p53 &&
                        (number != 0 || !std::signbit(number));
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

double special_number(const std::string& name) {
  using Limits = std::numeric_limits<double>;
  if (name == "NaN") return Limits::quiet_NaN();
  if (name == "Infinity") return Limits::infinity();
  if (name == "-Infinity") return -Limits::infinity();
  throw Error("expected NaN, Infinity or -Infinity, but got " + name);
}

// Moves past a number. The parser would round an integer that does not fit in 64 bits, unseen.
void check_number(std::string_view line, std::size_t& offset) {
  const std::string_view number =
      line.substr(offset, line.find_first_not_of("0123456789+-.eE", offset) - offset);
  offset += number.size() - 1;
  const auto overflows = [&](auto integer) {
    const char* const first = number.data();
    const auto [end, problem] = std::from_chars(first, first + number.size(), integer);
    return end == first + number.size() && problem == std::errc::result_out_of_range;
  };
  if (number.starts_with('-') ? overflows(std::int64_t{}) : overflows(std::uint64_t{}))
    static_cast<void>(Value::parse(number));
}

Value literal_of(const Json& json) {
  Value literal = Value::structure(
      json.at("name").get<std::string>(),
      json.contains("arguments") ? values_of(json["arguments"]) : std::vector<Value>());
  if (json.contains("annotations")) literal = literal.annotated(values_of(json["annotations"]));
  if (json.contains("namespace")) literal = literal.qualified(json["namespace"].get<std::string>());
  return json.value("negated", false) ? literal.negated() : literal;
}

}  // namespace

Json to_json(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::number:
      return number_json(value.number());
    case Value::Kind::string:
      return value.text();
    case Value::Kind::variable:
      return {{"variable", value.text()}};
    case Value::Kind::code:
      return {{"source", value.text()}};
    case Value::Kind::list:
      if (value.tail() == nullptr) return array_of(value.items());
      return {{"items", array_of(value.items())}, {"tail", outside::to_json(*value.tail())}};
    case Value::Kind::object:
      throw Error("a host's object cannot be sent to another process");
    case Value::Kind::literal:
      break;
  }
  Json json = {{"name", value.text()}, {"arguments", array_of(value.items())}};
  if (!value.annotations().empty()) json["annotations"] = array_of(value.annotations());
  if (value.space() != "default") json["namespace"] = value.space();
  if (value.is_negated()) json["negated"] = true;
  return json;
}

Value from_json(const Json& json) {
  if (json.is_number_unsigned()) return json.get<std::uint64_t>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_array()) return Value::list(values_of(json));
  if (json.contains("name")) return literal_of(json);
  if (json.contains("source")) return Value::parse(json["source"].get<std::string>());
  if (json.contains("variable")) return Value::variable(json["variable"].get<std::string>());
  if (json.contains("number")) return special_number(json["number"].get<std::string>());
  if (json.contains("tail")) {
    std::vector<Value> items = values_of(json.at("items"));
    return Value::list(std::move(items), outside::from_json(json["tail"]));
  }
  throw Error("expected a term, but got " +
              std::string(json.is_null() ? "null" : "an object with no name"));
}

Json parse_line(const std::string& line) {
  constexpr int deepest = 2100;  // Two levels for each of a value's.
  // The parser's own hook for this takes quadratic time over an array of objects.
  int depth = 0;
  bool is_quoted = false;
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    const char next = line[offset];
    if (next == '\\') ++offset;
    if (next == '"') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (next == '-' || (next >= '0' && next <= '9')) check_number(line, offset);
    if (next == ']' || next == '}') --depth;
    if ((next == '[' || next == '{') && ++depth > deepest) throw Error("it is nested too deeply");
  }
  return Json::parse(line);
}

}  // namespace conatus::outside
