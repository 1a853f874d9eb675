#include "tools/viewer/live_view.h"

namespace conatus::engine::viewer {

void declare_view(cli::Options& options, ViewRequest& request) {
  options.flag("--view", "Watch and inspect the run in a browser", request.is_wanted);
}

std::unique_ptr<LiveView> make_live_view(const ViewRequest& /*request*/, Listener& /*next*/,
                                         SystemOptions& /*options*/) {
  throw Error("this command is not built yet");
}

}  // namespace conatus::engine::viewer
