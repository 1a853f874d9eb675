// Taking and giving up Python's global lock.
//
// When Python is exiting, it ends any other thread that wants the lock by unwinding its stack. The
// engine would take that for an action's exception, so such a thread waits for the exit instead.
#pragma once

#include <Python.h>
#include <cxxabi.h>
#include <unistd.h>

#include "conatus/value.h"

namespace conatus::python {

[[noreturn]] inline void wait_for_exit() {
  while (true) pause();
}

// While it lasts, other threads run Python.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (const abi::__forced_unwind&) {
      wait_for_exit();
    }
  }

 private:
  PyThreadState* thread_ = PyEval_SaveThread();
};

// From any thread, whether it has the lock or not.
template <typename Work>
auto with_lock(const Work& work) {
  if (Py_IsInitialized() == 0 && PyGILState_GetThisThreadState() == nullptr)
    throw Error("Python has ended");
  struct Release {
    PyGILState_STATE state;
    ~Release() { PyGILState_Release(state); }
  };
  const auto unless_exiting = [](const auto& call) {
    try {
      return call();
    } catch (const abi::__forced_unwind&) {
      wait_for_exit();
    }
  };
  const Release release = {unless_exiting(PyGILState_Ensure)};
  return unless_exiting(work);
}

}  // namespace conatus::python
