#include "bindings/java/native/wire.h"

#include <bit>
#include <vector>

namespace conatus::java {
namespace {

static_assert(std::endian::native == std::endian::little, "Wire.java has that order");

constexpr int deepest_term = 1000;
constexpr std::size_t most_bytes = 200'000'000;

void check_depth(int depth) {
  if (depth > deepest_term) throw Error("a term that goes to or from Java may nest only 1000 deep");
}

class Reader {
 public:
  Reader(std::string_view bytes, ObjectTable* objects) : rest_(bytes), objects_(objects) {}

  Value term(int depth) {
    check_depth(depth);
    switch (plain<char>()) {
      case 'N':
        return plain<double>();
      case 'S':
        return text();
      case 'V':
        return Value::variable(text());
      case 'C':
        return Value::code(text());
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
        throw Error(text());
      default:
        break;
    }
    throw damaged();
  }

 private:
  static Error damaged() { return Error{"what Java wrote is damaged"}; }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw damaged();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename Plain>
  Plain plain() {
    Plain value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  std::string text() { return std::string(take(plain<std::uint32_t>())); }

  std::vector<Value> terms(int depth) {
    const auto count = plain<std::uint32_t>();
    if (count > rest_.size()) throw damaged();
    std::vector<Value> all;
    all.reserve(count);
    while (all.size() < count) all.push_back(term(depth + 1));
    return all;
  }

  Value structure(int depth) {
    std::string name = text();
    return Value::structure(std::move(name), terms(depth));
  }

  Value decorated(int depth) {
    const Value core = structure(depth).qualified(text());
    const bool is_negated = plain<char>() != 0;
    return (is_negated ? core.negated() : core).annotated(terms(depth));
  }

  std::string_view rest_;
  ObjectTable* objects_;
};

const std::vector<Value>& parts_of(const Value& term) { return term.items(); }
View parts_of(View term) { return term; }
Value value_of(const Value& term) { return term; }
Value value_of(View term) { return term.to_value(); }

}  // namespace

Writer& Writer::structure(std::string_view name, std::size_t arity) {
  tagged('F', name);
  count(arity);
  return *this;
}

Writer& Writer::list(std::size_t size) {
  bytes_ += 'L';
  count(size);
  return *this;
}

Writer& Writer::number(double number) {
  bytes_ += 'N';
  bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  return *this;
}

Writer& Writer::string(std::string_view text) {
  tagged('S', text);
  return *this;
}

Writer& Writer::term(const Value& term) {
  write(term, 0);
  return *this;
}

Writer& Writer::term(View term) {
  write(term, 0);
  return *this;
}

Writer& Writer::error(std::string_view message) {
  bytes_.clear();
  tagged('E', message);
  return *this;
}

template <typename Term>
void Writer::write(const Term& term, int depth) {
  using Kind = Value::Kind;
  check_depth(depth);
  // A term that shares its parts may be far larger when written out.
  if (bytes_.size() > most_bytes) throw Error("this term is too large to go to Java");
  switch (term.kind()) {
    case Kind::number:
      number(term.number());
      break;
    case Kind::string:
      return tagged('S', term.text());
    case Kind::variable:
      return tagged('V', term.text());
    case Kind::code:
      return tagged('C', term.text());
    case Kind::object:
      bytes_ += 'O';
      return count(static_cast<std::size_t>(objects_->number_of(value_of(term))));
    case Kind::list: {
      const auto tail = term.tail();
      bytes_ += tail ? 'T' : 'L';
      write_all(parts_of(term), depth);
      if (tail) write(*tail, depth);
      break;
    }
    case Kind::literal: {
      const auto& annotations = term.annotations();
      const bool is_plain = annotations.begin() == annotations.end() && !term.is_negated() &&
                            term.space() == "default";
      tagged(is_plain ? 'F' : 'D', term.text());
      write_all(parts_of(term), depth);
      if (is_plain) break;
      count(term.space().size());
      bytes_.append(term.space());
      bytes_ += static_cast<char>(term.is_negated());
      write_all(annotations, depth);
    }
  }
}

template <typename Terms>
void Writer::write_all(const Terms& terms, int depth) {
  count(terms.size());
  for (const auto& each : terms) write(each, depth + 1);
}

void Writer::count(std::size_t count) {
  const auto narrow = static_cast<std::uint32_t>(count);
  bytes_.append(reinterpret_cast<const char*>(&narrow), sizeof narrow);
}

void Writer::tagged(char tag, std::string_view text) {
  bytes_ += tag;
  count(text.size());
  bytes_.append(text);
}

Value read_term(std::string_view bytes, ObjectTable* objects) {
  return Reader(bytes, objects).term(0);
}

}  // namespace conatus::java
