// The agents, as the editor's list of threads.
#pragma once

#include <set>

#include "tools/dap/debuggee.h"

namespace conatus::engine::dap {

// In both functions, `debuggee` is null if no program is running.
class Threads {
 public:
  explicit Threads(Client& client) : client_(&client) {}

  // The body of the response to `threads`.
  [[nodiscard]] static Json list(Debuggee* debuggee);
  // Tells the editor which agents have come and gone since the last call.
  void announce_changes(Debuggee* debuggee);

 private:
  Client* client_;
  std::set<std::uint64_t> announced_;
};

}  // namespace conatus::engine::dap
