// conatus.Context
#pragma once

#include <exception>
#include <string>
#include <thread>

#include "bindings/python/native/handle.h"

namespace conatus::python {

// Python may keep one for longer than its call lasts, so it is open only while the action runs.
struct ContextReference {
  std::string agent;
  Context* context = nullptr;
  Handles* handles = nullptr;
  std::thread::id thread;
  // A limit or an interruption. It is not for Python to catch, and goes on to the engine.
  std::exception_ptr engine_error;

  template <typename Work>
  nb::object open(Context& given, Handles& its_handles, const Work& work) {
    context = &given;
    handles = &its_handles;
    thread = std::this_thread::get_id();
    try {
      nb::object result = work();
      close();
      return result;
    } catch (...) {
      close();
      throw;
    }
  }

 private:
  void close() {
    context = nullptr;
    if (engine_error) std::rethrow_exception(std::exchange(engine_error, nullptr));
  }
};

void define_context(nb::module_& module);

}  // namespace conatus::python
