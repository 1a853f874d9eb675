// What is due to happen in the world is kept as a term, such as leg_ends(ann, 7), and never as a
// closure. A timer holds one, and so does an activity for its end.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <string>

#include "conatus/value.h"

namespace conatus::world {

class Events {
 public:
  // Each group of rules declares its own, as it is made.
  template <typename Owner>
  void declare(const char* name, Owner* owner, void (Owner::*handler)(const Value& event)) {
    handlers_.emplace(name, std::bind_front(handler, owner));
  }

  void raise(const Value& event) const {
    const auto found =
        event.kind() == Value::Kind::literal ? handlers_.find(event.text()) : handlers_.end();
    if (found == handlers_.end())
      throw Error("the semantic layer did not ask to be woken with " + event.to_string());
    found->second(event);
  }

 private:
  absl::flat_hash_map<std::string, std::function<void(const Value&)>> handlers_;
};

}  // namespace conatus::world
