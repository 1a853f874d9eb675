// A run that a browser watches and steers.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "embed/system_parts.h"
#include "tools/cli/options.h"

namespace conatus::engine::viewer {

struct ViewRequest {
  bool is_wanted = false;
  bool starts_paused = false;
  bool is_in_host = false;  // Which sets the pace, and has state that the viewer cannot take back.
  int port = 0;             // Zero is the usual one, or the next that is free.
};

void declare_view(cli::Options& options, ViewRequest& request);

class LiveView : public Attachment {
 public:
  // To make the session with.
  [[nodiscard]] virtual Observer& observer() = 0;
  // To give the session in place of `next`, which then gets no row again from a replay. When the
  // user gives up a future, `take_back` is told how many rows of each table came before it.
  using TakeBack = std::function<void(const std::map<std::string, std::uint64_t>&)>;
  [[nodiscard]] virtual Recorder& recorder(Recorder& next, TakeBack take_back) = 0;
  // Between rounds.
  virtual void attach(Session& session) = 0;
  // Gives the address to open. Throws Error.
  [[nodiscard]] virtual std::string listen() = 0;
  // Instead of System::run(). The page is served until the run is interrupted. That is said
  // to `terminal` alone, since it is no event of the run.
  virtual void run(Observer& terminal) = 0;
  // From any thread: the sources have been edited. `reload` is called between rounds.
  virtual void request_reload(std::function<void()> reload) = 0;
};

// It passes everything on to `next`, and changes `options` to what it needs.
[[nodiscard]] std::unique_ptr<LiveView> make_live_view(const ViewRequest& request, Observer& next,
                                                       SystemOptions& options);

}  // namespace conatus::engine::viewer
