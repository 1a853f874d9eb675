#include "bindings/python/native/bridge.h"

#include <nanobind/stl/string.h>

#include <map>

#include "conatus/dynamic.h"

namespace conatus::python {

std::shared_ptr<Bridge> Bridge::of(Library& library) {
  static auto* const all = new std::map<const Library*, std::weak_ptr<Bridge>>;
  std::erase_if(*all, [](const auto& each) { return each.second.expired(); });
  if (std::shared_ptr<Bridge> known = (*all)[&library].lock()) return known;
  auto bridge = std::make_shared<Bridge>(library);
  (*all)[&library] = bridge;
  dynamic::declare_objects<Handle>(library, "python.object");
  const nb::object type = nb::module_::import_("conatus._installation").attr("Installation");
  bridge->installation_ = bridge->handles().keep(type(LibraryReference{bridge}));
  return bridge;
}

std::shared_ptr<Bridge> Bridge::lock(const std::weak_ptr<Bridge>& bridge) {
  std::shared_ptr<Bridge> found = bridge.lock();
  if (!found) throw Error("its system no longer exists");
  return found;
}

void Bridge::require_access() const {
  if (user != std::thread::id() && user != std::this_thread::get_id())
    throw Error("the system is in use on another thread");
  if (calls_in_round > 0)
    throw Error("only a serial action may use the system; others have their context");
}

std::string Bridge::explain(nb::python_error& error) const {
  PyObject* type = nullptr;
  PyObject* value = nullptr;
  PyObject* traceback = nullptr;
  error.restore();
  PyErr_Fetch(&type, &value, &traceback);
  PyErr_NormalizeException(&type, &value, &traceback);
  if (traceback != nullptr) PyException_SetTraceback(value, traceback);
  Py_XDECREF(type);
  Py_XDECREF(traceback);
  const nb::object exception = nb::steal(value);
  return nb::cast<std::string>(installation().attr("exceptions").attr("add")(exception));
}

}  // namespace conatus::python
