// Which of a breakpoint's hits it stops at.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

namespace conatus::engine::dap {

// It keeps the points of the hits, so that one has the same number when the run comes there again.
class HitCount {
 public:
  // Such as 3, >= 3 or % 3. Throws Error.
  explicit HitCount(const std::string& text);

  // The run is going forward.
  void note_hit(std::uint64_t point);
  [[nodiscard]] bool stops_at(std::uint64_t point) const;
  // The run will not be the same from there on.
  void forget_after(std::uint64_t point);

 private:
  enum class Rule : std::uint8_t { exactly, at_least, every };

  Rule rule_ = Rule::exactly;
  std::uint64_t number_ = 0;
  std::deque<std::uint64_t> points_;
  std::uint64_t forgotten_ = 0;  // The hits before those.
};

}  // namespace conatus::engine::dap
