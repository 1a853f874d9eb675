// The fast way to set a literal such as pos(X, Y) for many agents in every frame.
//
// Finding an agent's belief takes a dozen reads of cold memory. So this remembers where each
// literal is, and while its agent has neither run nor been changed, writes the new numbers straight
// there.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "conatus/frames.h"
#include "runtime/system/system.h"

namespace conatus::engine {

class NumberFeed {
 public:
  // `pattern` must outlive it. Its first `width` slots are the host's variables.
  NumberFeed(const Term& pattern, std::size_t width);

  // Gives whether it can serve a batch of that kind.
  [[nodiscard]] bool begin(System& system, Change change, std::size_t keys, std::size_t count);
  // For the agent at that place in the batch. Gives whether its value has changed, or nothing if it
  // has to be set in the usual way.
  [[nodiscard]] std::optional<bool> set(std::size_t index, AgentId agent,
                                        std::span<const double> numbers);

 private:
  struct Row {
    AgentId agent{};
    Compound* literal = nullptr;
    std::uint32_t changes = 0;  // The agent's count, when that was found.
  };

  [[nodiscard]] Compound* find_literal(AgentId id) const;

  const Term* pattern_;
  bool is_flat_;  // Each argument is a constant or one of the variables.
  System* system_ = nullptr;
  Change change_ = Change::set_percept;
  std::shared_ptr<const ChangeCounts> counts_;
  std::vector<Row> rows_;
};

}  // namespace conatus::engine
