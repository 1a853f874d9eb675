#include "conatus/value.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/interface/translator.h"
#include "runtime/interface/value_data.h"
#include "runtime/syntax/plain_reader.h"
#include "runtime/term/print.h"

namespace conatus {

Value::Value(Kind kind, Data&& data) : kind_(kind) {
  for (const std::vector<Value>* parts : {&data.items, &data.annotations}) {
    for (const Value& part : *parts) {
      if (part.data_) data.depth = std::max(data.depth, part.data_->depth + 1);
    }
  }
  if (data.depth > Data::deepest)
    throw Error(fmt::format("a value may nest only {} deep", Data::deepest));
  data_ = std::make_shared<const Data>(std::move(data));
}

Value::Value(bool truth) : Value(Atom{truth ? "true" : "false"}) {}

Value::Value(std::string text) : Value(Kind::string, {.text = std::move(text)}) {}

Value::Value(std::shared_ptr<void> object, const std::type_info& type)
    : Value(Kind::object, {.object = std::move(object), .type = &type}) {
  if (!data_->object) throw Error("a value cannot hold a null object");
}

Value Value::structure(std::string name, std::vector<Value> arguments) {
  if (name.empty()) throw Error("a literal needs a name");
  return {Kind::literal, {.text = std::move(name), .items = std::move(arguments)}};
}

Value Value::list(std::vector<Value> items) { return {Kind::list, {.items = std::move(items)}}; }

Value Value::list(std::vector<Value> items, Value tail) {
  if (tail.kind() != Kind::variable)
    throw Error("a list's tail must be a variable, but got " + tail.to_string());
  if (items.empty()) return tail;
  return {Kind::list, {.items = std::move(items), .tail = std::move(tail)}};
}

Value Value::variable(std::string name) {
  if (name.empty()) throw Error("a variable needs a name");
  return {Kind::variable, {.text = std::move(name)}};
}

Value Value::parse(std::string_view source) {
  Translator translator;
  return translator.value(translator.read(source));
}

Value Value::code(std::string_view source) { return {Kind::code, {.text = std::string(source)}}; }

void Value::refuse_rounding(const std::string& integer) {
  throw Error(engine::syntax::rounding_problem(integer));
}

Value Value::annotated(std::vector<Value> annotations) const {
  Data copy = data(kind_ == Kind::literal, "a literal");
  std::ranges::move(annotations, std::back_inserter(copy.annotations));
  return {kind_, std::move(copy)};
}

Value Value::negated() const {
  Data copy = data(kind_ == Kind::literal, "a literal");
  copy.is_negated = !copy.is_negated;
  return {kind_, std::move(copy)};
}

Value Value::qualified(std::string space) const {
  if (space.empty()) throw Error("a namespace needs a name");
  Data copy = data(kind_ == Kind::literal, "a literal");
  copy.space = std::move(space);
  return {kind_, std::move(copy)};
}

const Value::Data& Value::data(bool is_right, const char* expected) const {
  if (!is_right) throw Error(fmt::format("expected {}, but got {}", expected, to_string()));
  return *data_;
}

bool Value::is(std::string_view name, std::size_t arity) const {
  return kind_ == Kind::literal && !data_->is_negated && data_->text == name &&
         data_->items.size() == arity;
}

std::optional<Id> Value::id() const {
  if (!is("id", 2) || items()[0].kind_ != Kind::number || items()[1].kind_ != Kind::number)
    return std::nullopt;
  return Id::of(items()[0].number_, items()[1].number_);
}

double Value::number() const {
  if (kind_ != Kind::number) throw Error("expected a number, but got " + to_string());
  return number_;
}

const std::string& Value::text() const {
  return data(kind_ != Kind::number && kind_ != Kind::list && kind_ != Kind::object,
              "a string or a name")
      .text;
}

const std::vector<Value>& Value::items() const {
  return data(kind_ == Kind::literal || kind_ == Kind::list, "a literal or a list").items;
}

const Value& Value::operator[](std::size_t index) const {
  if (index >= items().size()) throw Error(fmt::format("{} has no item {}", to_string(), index));
  return items()[index];
}

const Value* Value::tail() const {
  const std::optional<Value>& tail = data(kind_ == Kind::list, "a list").tail;
  return tail ? &*tail : nullptr;
}

const std::vector<Value>& Value::annotations() const {
  return data(kind_ == Kind::literal, "a literal").annotations;
}

bool Value::is_negated() const { return data(kind_ == Kind::literal, "a literal").is_negated; }

const std::string& Value::space() const { return data(kind_ == Kind::literal, "a literal").space; }

std::shared_ptr<void> Value::object(const std::type_info& type) const {
  return kind_ == Kind::object && *data_->type == type ? data_->object : nullptr;
}

std::string Value::to_string() const { return engine::to_string(Translator().term(*this)); }

std::string Value::to_source() const {
  return kind_ == Kind::code ? text()
                             : engine::to_string(Translator().term(*this), engine::Style::source);
}

bool Value::operator==(const Value& other) const {
  if (kind_ != other.kind_) return false;
  if (kind_ == Kind::number) return number_ == other.number_;
  const auto parts = [](const Data& data) {
    return std::tie(data.text, data.items, data.tail, data.space, data.is_negated, data.object);
  };
  return parts(*data_) == parts(*other.data_) &&
         std::ranges::is_permutation(data_->annotations, other.data_->annotations);
}

}  // namespace conatus
