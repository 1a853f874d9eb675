// Joins one system's library to Python. Its host may be Python, the command or any other program.
#pragma once

#include <memory>
#include <string>
#include <thread>

#include "bindings/python/native/handle.h"
#include "bindings/python/native/interpreter_lock.h"
#include "conatus/library.h"

namespace conatus::python {

struct Pickling;

// The library's declarations keep it alive. It is used under the interpreter lock.
class Bridge : public std::enable_shared_from_this<Bridge> {
 public:
  explicit Bridge(Library& library) : library_(&library) {}
  [[nodiscard]] static std::shared_ptr<Bridge> of(Library& library);
  // Throws Error if the system is gone.
  [[nodiscard]] static std::shared_ptr<Bridge> lock(const std::weak_ptr<Bridge>& bridge);

  [[nodiscard]] Library& library() const { return *library_; }
  [[nodiscard]] Handles& handles() const { return *handles_; }
  // Its other half, a conatus._installation.Installation.
  [[nodiscard]] nb::handle installation() const { return installation_->object(); }

  // Runs Python for the engine, from any thread. An exception becomes an Error with its traceback.
  template <typename Work>
  auto call(const Work& work) {
    return with_lock([&] {
      Handles::release_dropped();
      try {
        return work();
      } catch (nb::python_error& error) {
        throw Error(explain(error));
      }
    });
  }

  // Throws Error unless this thread may use the system now.
  void require_access() const;

  bool is_hosted_by_python = false;
  World* world = nullptr;  // While it has an environment in Python.
  std::thread::id user;    // The thread that is in the system, if any.
  int calls_in_round = 0;  // Of functions, and of actions that are not serial.
  std::weak_ptr<Pickling> pickling;

 private:
  std::string explain(nb::python_error& error) const;

  Library* library_;
  std::shared_ptr<Handles> handles_ = std::make_shared<Handles>();
  std::shared_ptr<Handle> installation_;
};

// What Python's own objects hold, since they may outlive the system.
struct LibraryReference {
  std::weak_ptr<Bridge> bridge;
};

}  // namespace conatus::python
