// Between Python's objects and terms; docs/python.md has the table. All need the interpreter lock.
#pragma once

#include <vector>

#include "bindings/python/native/handle.h"

namespace conatus::python {

[[nodiscard]] nb::object text_to_python(std::string_view text);
[[nodiscard]] nb::object to_python(const Value& value);
[[nodiscard]] nb::object to_python(View view);
[[nodiscard]] nb::list to_python(const std::vector<Value>& values);
[[nodiscard]] nb::list to_python(const std::vector<Answer>& answers);

[[nodiscard]] Value to_value(nb::handle object, Handles& handles);
[[nodiscard]] std::vector<Value> to_values(nb::handle iterable, Handles& handles);
// For a belief, a goal, a percept and the like. It refuses a string, and says what to write.
[[nodiscard]] Value to_literal(nb::handle object, Handles& handles);
// For a query, which alone reads a string as AgentSpeak.
[[nodiscard]] Value to_formula(nb::handle object, Handles& handles);
// An agent's name is a string to the host, but an atom when it comes from a plan. These take both.
[[nodiscard]] bool is_name(nb::handle object);
[[nodiscard]] std::string to_name(nb::handle object);
// Python's or NumPy's.
[[nodiscard]] bool is_bool(nb::handle object);
[[nodiscard]] bool is_true(nb::handle object);

void define_terms(nb::module_& module);

}  // namespace conatus::python
