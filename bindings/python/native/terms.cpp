#include "bindings/python/native/terms.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <cmath>

namespace conatus::python {
namespace {

using Kind = Value::Kind;

// They last as long as the process.
struct Classes {
  nb::handle literal, variable, code, integral, real;
};
Classes classes;
// The names of a Literal's.
struct Fields {
  nb::handle name, arguments, annotations, is_negated, space;
};
Fields fields;

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

nb::object number_to_python(double number) {
  const bool is_whole = number == std::trunc(number) && std::abs(number) <= 0x1p53;
  return checked(is_whole ? PyLong_FromLongLong(static_cast<long long>(number))
                          : PyFloat_FromDouble(number));
}

bool is_plain(const Value& literal) {
  return !literal.is_negated() && literal.annotations().empty() && literal.space() == "default";
}

bool is_closed_list(const Value& value) {
  return value.kind() == Kind::list && value.tail() == nullptr;
}

nb::object key_to_python(const Value& key) {
  if (!is_closed_list(key)) return to_python(key);
  nb::list items;
  for (const Value& item : key.items()) items.append(key_to_python(item));
  return nb::tuple(items);
}

// Null unless it is dict([[Key, Value], ...]), with keys that a dict can keep apart.
nb::object as_dict(const Value& literal) {
  const auto is_pair = [](const Value& item) { return is_closed_list(item) && item.size() == 2; };
  if (!literal.is("dict", 1) || !is_plain(literal) || !is_closed_list(literal[0]) ||
      !std::ranges::all_of(literal[0].items(), is_pair))
    return {};
  const nb::dict dict;
  for (const Value& pair : literal[0].items()) {
    if (PyDict_SetItem(dict.ptr(), key_to_python(pair[0]).ptr(), to_python(pair[1]).ptr()) == 0)
      continue;
    PyErr_Clear();
    return {};
  }
  return dict.size() == literal[0].size() ? nb::object(dict) : nb::object();
}

nb::object literal_to_python(const Value& literal) {
  if ((literal.is("true", 0) || literal.is("false", 0)) && is_plain(literal))
    return nb::bool_(literal.is("true", 0));
  if (nb::object dict = as_dict(literal)) return dict;
  // A frozen dataclass's own constructor would take most of an action's time.
  auto* type = reinterpret_cast<PyTypeObject*>(classes.literal.ptr());
  nb::object made = checked(type->tp_alloc(type, 0));
  const auto set = [&](nb::handle field, const nb::object& value) {
    if (PyObject_GenericSetAttr(made.ptr(), field.ptr(), value.ptr()) != 0)
      throw nb::python_error();
  };
  set(fields.name, text_to_python(literal.text()));
  set(fields.arguments, nb::tuple(to_python(literal.items())));
  set(fields.annotations, nb::tuple(to_python(literal.annotations())));
  set(fields.is_negated, nb::bool_(literal.is_negated()));
  set(fields.space, text_to_python(literal.space()));
  return made;
}

std::string text_of(nb::handle string) {
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(string.ptr(), &size);
  if (text == nullptr) throw nb::python_error();
  return {text, static_cast<std::size_t>(size)};
}

Value integer_of(nb::handle object) {
  int overflow = 0;
  const long long integer = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
  if (overflow == 0) return integer;
  const nb::object whole = checked(PyNumber_Index(object.ptr()));
  const double number = PyLong_AsDouble(whole.ptr());
  if (PyErr_Occurred() == nullptr && whole.equal(nb::float_(number))) return number;
  PyErr_Clear();
  throw Error("an integer of over 63 bits would be rounded; give it as a string or a float");
}

class Converter {
 public:
  explicit Converter(Handles& handles) : handles_(&handles) {}

  Value value(nb::handle object) {
    PyObject* raw = object.ptr();
    if (PyFloat_Check(raw)) return PyFloat_AsDouble(raw);
    if (is_bool(object)) return is_true(object);
    if (PyLong_Check(raw)) return integer_of(object);
    if (PyUnicode_Check(raw)) return text_of(object);
    if (PyList_Check(raw) || PyTuple_Check(raw)) return Value::list(values(object));
    if (PyDict_Check(raw)) return literal("dict", Value::list(values(object.attr("items")())));
    if (nb::isinstance(object, classes.literal)) return literal_of(object);
    if (nb::isinstance(object, classes.variable))
      return Value::variable(text_of(object.attr("name")));
    if (nb::isinstance(object, classes.code)) return Value::code(text_of(object.attr("source")));
    if (nb::isinstance<Value>(object)) return nb::cast<Value>(object);
    if (nb::isinstance(object, classes.integral)) return integer_of(object);
    if (nb::isinstance(object, classes.real)) return static_cast<double>(nb::float_(object));
    return std::shared_ptr<binding::Object>(handles_->keep(object));
  }

  std::vector<Value> values(nb::handle iterable) {
    constexpr int deepest = 1000;  // As for any Value. A list that holds itself ends here too.
    if (++depth_ > deepest) throw Error("a value may nest only 1000 deep");
    std::vector<Value> items;
    items.reserve(nb::len_hint(iterable));
    for (const nb::handle item : iterable) items.push_back(value(item));
    --depth_;
    return items;
  }

 private:
  Value literal_of(nb::handle object) {
    const nb::object arguments = object.attr(fields.arguments);
    if (!PyTuple_Check(arguments.ptr()) && !PyList_Check(arguments.ptr())) {
      throw nb::type_error(
          "a Literal's arguments are a tuple; to give them one by one, use "
          "conatus.literal(name, ...)");
    }
    Value made = Value::structure(text_of(object.attr(fields.name)), values(arguments));
    if (const nb::object annotations = object.attr(fields.annotations); is_true(annotations))
      made = made.annotated(values(annotations));
    if (std::string space = text_of(object.attr(fields.space)); space != "default")
      made = made.qualified(std::move(space));
    return is_true(object.attr(fields.is_negated)) ? made.negated() : made;
  }

  Handles* handles_;
  int depth_ = 0;
};

}  // namespace

nb::object text_to_python(std::string_view text) {
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it is given the size.
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::object to_python(const Value& value) {
  switch (value.kind()) {
    case Kind::number:
      return number_to_python(value.number());
    case Kind::string:
      return text_to_python(value.text());
    case Kind::literal:
      return literal_to_python(value);
    case Kind::variable:
      return classes.variable(text_to_python(value.text()));
    case Kind::object:
      if (const auto handle = std::dynamic_pointer_cast<Handle>(value.object<binding::Object>()))
        return nb::borrow(handle->object());
      return nb::cast(value);
    case Kind::list:
      if (value.tail() == nullptr) return to_python(value.items());
      break;
    case Kind::code:
      break;
  }
  return classes.code(text_to_python(value.to_source()));
}

nb::object to_python(View view) {
  const Kind kind = view.kind();
  if (kind == Kind::number) return number_to_python(view.number());
  return kind == Kind::string ? text_to_python(view.text()) : to_python(view.to_value());
}

nb::list to_python(const std::vector<Value>& values) {
  nb::list items;
  for (const Value& value : values) items.append(to_python(value));
  return items;
}

nb::list to_python(const std::vector<Answer>& answers) {
  nb::list dicts;
  for (const Answer& answer : answers) {
    const nb::dict dict;
    for (const auto& [name, value] : answer) dict[text_to_python(name)] = to_python(value);
    dicts.append(dict);
  }
  return dicts;
}

Value to_value(nb::handle object, Handles& handles) { return Converter(handles).value(object); }

std::vector<Value> to_values(nb::handle iterable, Handles& handles) {
  return Converter(handles).values(iterable);
}

Value to_literal(nb::handle object, Handles& handles) {
  if (!nb::isinstance<nb::str>(object)) return to_value(object, handles);
  throw nb::type_error(
      "expected a literal, but got a string, which is only data; make one with "
      "conatus.literal(name, ...), or read AgentSpeak with conatus.parse(text)");
}

Value to_formula(nb::handle object, Handles& handles) {
  return nb::isinstance<nb::str>(object) ? Value::code(text_of(object)) : to_value(object, handles);
}

bool is_name(nb::handle object) {
  return nb::isinstance<nb::str>(object) ||
         (nb::isinstance(object, classes.literal) && !is_true(object.attr(fields.arguments)));
}

std::string to_name(nb::handle object) {
  if (!is_name(object)) {
    const std::string given = nb::repr(object).c_str();
    throw nb::type_error(("expected a name, as a string or an atom, but got " + given).c_str());
  }
  return text_of(nb::isinstance<nb::str>(object) ? nb::borrow(object)
                                                 : nb::getattr(object, fields.name));
}

bool is_bool(nb::handle object) {
  const std::string_view type = Py_TYPE(object.ptr())->tp_name;
  return PyBool_Check(object.ptr()) || type == "numpy.bool" || type == "numpy.bool_";
}

bool is_true(nb::handle object) {
  const int truth = PyObject_IsTrue(object.ptr());
  if (truth < 0) throw nb::python_error();
  return truth == 1;
}

void define_terms(nb::module_& module) {
  const auto find = [](const char* home, const char* name) {
    return nb::object(nb::module_::import_(home).attr(name)).release();
  };
  classes = {find("conatus._terms", "Literal"), find("conatus._terms", "Variable"),
             find("conatus._terms", "Code"), find("numbers", "Integral"), find("numbers", "Real")};

  const auto name = PyUnicode_InternFromString;
  fields = {name("name"), name("arguments"), name("annotations"), name("is_negated"),
            name("space")};

  nb::class_<Value>(module, "ForeignObject")
      .def("__repr__", &Value::to_string)
      .def("__eq__", &Value::operator==, nb::is_operator());
  module.def(
      "is_false", [](nb::handle object) { return is_bool(object) && !is_true(object); },
      nb::arg().none());
  module.def("parse", [](std::string_view source) { return to_python(Value::parse(source)); });
  module.def("to_source", [](nb::handle term) {
    std::string source = to_value(term, *std::make_shared<Handles>()).to_source();
    Handles::release_dropped();
    return source;
  });
}

}  // namespace conatus::python
