#include "bindings/java/native/wire.h"

#include <bit>

namespace conatus::java {
namespace {

static_assert(std::endian::native == std::endian::little, "Wire.java has that order");

constexpr int deepest_term = 1000;
constexpr std::size_t most_bytes = 200'000'000;

[[noreturn]] void refuse_depth() {
  throw Error("a term that goes to or from Java may nest only 1000 deep");
}

void check_depth(int depth) {
  if (depth > deepest_term) refuse_depth();
}

const std::vector<Value>& parts_of(const Value& term) { return term.items(); }
View parts_of(View term) { return term; }
Value value_of(const Value& term) { return term; }
Value value_of(View term) { return term.to_value(); }

}  // namespace

Writer& Writer::structure(std::string_view name, std::size_t arity) {
  return plain('F').text(name).count(arity);
}

Writer& Writer::list(std::size_t size) { return plain('L').count(size); }

Writer& Writer::number(double number) { return plain('N').plain(number); }

Writer& Writer::string(std::string_view string) { return plain('S').text(string); }

Writer& Writer::term(const Value& term) {
  write(term, 0);
  return *this;
}

Writer& Writer::term(View term) {
  write(term, 0);
  return *this;
}

Writer& Writer::error(std::string_view message) {
  size_ = 0;
  return plain('E').text(message);
}

template <typename Term>
void Writer::write(const Term& term, int depth) {
  using Kind = Value::Kind;
  check_depth(depth);
  // A term that shares its parts may be far larger when written out.
  if (size_ > most_bytes) throw Error("this term is too large to go to Java");
  switch (term.kind()) {
    case Kind::number:
      number(term.number());
      break;
    case Kind::string:
      string(term.text());
      break;
    case Kind::variable:
      plain('V').text(term.text());
      break;
    case Kind::code:
      plain('C').text(term.text());
      break;
    case Kind::object:
      plain('O').plain(objects_->number_of(value_of(term)));
      break;
    case Kind::list: {
      const auto tail = term.tail();
      plain(tail ? 'T' : 'L');
      write_all(parts_of(term), depth);
      if (tail) write(*tail, depth);
      break;
    }
    case Kind::literal: {
      const auto& annotations = term.annotations();
      const bool is_plain = annotations.begin() == annotations.end() && !term.is_negated() &&
                            term.space() == "default";
      plain(is_plain ? 'F' : 'D').text(term.text());
      write_all(parts_of(term), depth);
      if (is_plain) break;
      text(term.space()).plain(term.is_negated());
      write_all(annotations, depth);
    }
  }
}

template <typename Terms>
void Writer::write_all(const Terms& terms, int depth) {
  count(terms.size());
  for (const auto& each : terms) write(each, depth + 1);
}

void Writer::grow(std::size_t size) {
  bytes_.resize(size_);
  bytes_.reserve(size_ + size);
}

void Reader::refuse() { throw Error("what Java wrote is damaged"); }

Value Reader::term(int depth) {
  check_depth(depth);
  switch (plain<char>()) {
    case 'N':
      return plain<double>();
    case 'S':
      return std::string(text());
    case 'V':
      return Value::variable(std::string(text()));
    case 'C':
      return Value::code(std::string(text()));
    case 'F':
      return structure(depth);
    case 'D':
      return decorated(depth);
    case 'L':
      return Value::list(terms(depth));
    case 'T': {
      std::vector<Value> items = terms(depth);
      return Value::list(std::move(items), term(depth));
    }
    case 'O':
      if (objects_ != nullptr) return objects_->object_for(plain<std::int32_t>());
      break;
    case 'E':
      throw Error(std::string(text()));
    default:
      break;
  }
  refuse();
}

View Reader::term(binding::Call& call, int depth) {
  check_depth(depth);
  Builder& builder = call.builder();
  if (takes('N')) return builder.number(plain<double>());
  if (takes('S')) return builder.string(text());
  if (takes('L')) return builder.list(terms(call, depth));
  if (!takes('F')) return builder.term(term(depth));
  const std::string_view name = text();
  return builder.structure(name, terms(call, depth));
}

std::vector<Value> Reader::terms(int depth) {
  const std::size_t size = count();
  std::vector<Value> all;
  all.reserve(size);
  while (all.size() < size) all.push_back(term(depth + 1));
  return all;
}

std::vector<View> Reader::terms(binding::Call& call, int depth) {
  const std::size_t size = count();
  std::vector<View> all;
  all.reserve(size);
  while (all.size() < size) all.push_back(term(call, depth + 1));
  return all;
}

Value Reader::structure(int depth) {
  std::string name(text());
  return Value::structure(std::move(name), terms(depth));
}

Value Reader::decorated(int depth) {
  const Value bare = structure(depth);
  const Value core = bare.qualified(std::string(text()));
  const bool is_negated = plain<char>() != 0;
  return (is_negated ? core.negated() : core).annotated(terms(depth));
}

}  // namespace conatus::java
