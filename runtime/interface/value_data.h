// What a Value other than a number points to.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <vector>

#include "conatus/value.h"

namespace conatus {

struct Value::Data {
  static constexpr int deepest = 1000;

  std::string text;
  std::vector<Value> items;
  std::optional<Value> tail;
  std::vector<Value> annotations;
  std::string space = "default";
  bool is_negated = false;
  std::shared_ptr<void> object;
  const std::type_info* type = nullptr;
  int depth = 0;
};

}  // namespace conatus
