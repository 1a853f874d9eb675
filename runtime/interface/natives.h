// The actions, functions and environments that users declare for one system.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

#include "conatus/library.h"
#include "runtime/native/library.h"

namespace conatus::engine {

class NativeHost;

// Objects that actions keep, one of each type.
class States {
 public:
  [[nodiscard]] void* find(const std::type_info& type, std::shared_ptr<void> (*create)());
  // `type` is a type_info's name.
  [[nodiscard]] bool has(std::string_view type) const;

 private:
  std::recursive_mutex mutex_;
  std::map<std::type_index, std::shared_ptr<void>> states_;
};

// What an action or function's Signature::closure() points to.
struct Declaration {
  detail::Native native;
  NativeHost* host;
  std::size_t number;  // In order of declaration.
};

class Natives final : public conatus::Library {
 public:
  Natives(NativeHost& host, engine::Library& library) : host_(&host), library_(&library) {}

  void add(detail::Native native) override;
  [[nodiscard]] bool has_environment(const std::string& name) const {
    return environments_.contains(name);
  }
  [[nodiscard]] std::vector<std::string> environment_names() const;
  // `call` is a literal that names one.
  [[nodiscard]] std::unique_ptr<Environment> make_environment(const Value& call,
                                                              World& world) const;
  [[nodiscard]] bool has_users_code() const { return all_.size() > built_in_; }
  void mark_as_built_in() { built_in_ = all_.size(); }
  [[nodiscard]] const std::deque<Declaration>& all() const { return all_; }
  [[nodiscard]] States& states() { return states_; }

 private:
  NativeHost* host_;
  engine::Library* library_;
  std::deque<Declaration> all_;
  std::size_t built_in_ = 0;
  std::map<std::string, const detail::Native*> environments_;
  States states_;
};

}  // namespace conatus::engine
