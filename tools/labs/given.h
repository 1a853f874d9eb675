// A part of a page's request, which knows its place so that it can be refused by name.
#pragma once

#include <cstddef>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace conatus::engine::labs {

// Each reader throws Error for a value of another kind, or one that is out of range.
class Given {
 public:
  explicit Given(const nlohmann::json& value, std::string place = {});

  [[nodiscard]] Given operator[](const std::string& key) const;
  [[nodiscard]] std::vector<Given> items(std::size_t least, std::size_t most) const;
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] std::size_t whole(std::size_t most) const;
  [[nodiscard]] const std::string& text(std::size_t longest = 1000) const;

  [[noreturn]] void refuse(const std::string& expected) const;

 private:
  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace conatus::engine::labs
