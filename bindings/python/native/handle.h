// A Python object that C++ keeps.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <string>
#include <unordered_map>

#include "conatus/binding.h"

namespace conatus::python {

namespace nb = nanobind;

class Handles;

// Any thread may drop one, under any lock: the object is let go later, by release_dropped().
class Handle final : public binding::Object, public std::enable_shared_from_this<Handle> {
 public:
  Handle() = default;  // For a snapshot to fill.
  ~Handle() override;

  [[nodiscard]] nb::handle object() const { return object_; }
  // Such as <Robot>. A repr would bring addresses into a run's output.
  [[nodiscard]] std::string to_string() const override { return label_; }
  void archive(Archive& state);

 private:
  friend class Handles;

  nb::handle object_;
  std::string label_;
  std::weak_ptr<Handles> owner_;
};

// Those of one system, so that an object has one identity there, and the garbage collector can see
// what the system holds. It is used under the interpreter lock.
class Handles : public std::enable_shared_from_this<Handles> {
 public:
  [[nodiscard]] std::shared_ptr<Handle> keep(nb::handle object);
  void fill(const std::shared_ptr<Handle>& handle, nb::handle object);
  int traverse(visitproc visit, void* arg) const;

  static void release_dropped();

 private:
  std::unordered_map<PyObject*, std::weak_ptr<Handle>> by_object_;
};

}  // namespace conatus::python
