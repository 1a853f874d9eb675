// Terms that have lost their last reference, and are freed a piece at a time. Otherwise dropping a
// list of a million items would hold up a game's frame.
#pragma once

#include <cstdint>
#include <vector>

#include "runtime/term/term_word.h"

namespace conatus::engine {

// Its terms may share parts with any agent's, so no other thread may run one while it collects.
class Garbage {
 public:
  // While it lasts, this thread frees about `most` compounds, and leaves the rest to `garbage`.
  class Scope {
   public:
    Scope(Garbage& garbage, std::int64_t most) : Scope(&garbage, most) {}
    // It frees everything at once, as for another system's terms in a callback.
    Scope() : Scope(nullptr, INT64_MAX) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    Scope(Garbage* garbage, std::int64_t most);

    Garbage* outer_;
    std::int64_t outer_allowance_;
  };

  Garbage() = default;
  Garbage(const Garbage&) = delete;
  Garbage& operator=(const Garbage&) = delete;
  ~Garbage() { collect(INT64_MAX); }

  [[nodiscard]] bool empty() const { return roots_.empty(); }
  // Gives false if there is no memory for that.
  [[nodiscard]] bool add(TermWord term) noexcept;
  // Frees about `most` compounds.
  void collect(std::int64_t most);

 private:
  std::vector<TermWord> roots_;
};

}  // namespace conatus::engine
