// The command's flags for the viewer.
#include "tools/viewer/live_view.h"
#include "tools/viewer/site.h"

namespace conatus::engine::viewer {

void declare_port(cli::Options& options, int& port) {
  options.value("--port", "N",
                "Serve the page on this port, rather than on the first free one from 24680",
                [&port](const std::string& text) {
                  port = cli::parse_between(text, 1, 65535, "a port from 1 to 65535");
                });
}

void declare_view(cli::Options& options, ViewRequest& request) {
  options.flag("--view", "Watch and inspect the run in a browser", request.is_wanted);
  options.flag("--paused", "Wait for the page to start the run", request.starts_paused);
  declare_port(options, request.port);
  options.needs("--paused", "--view");
  options.needs("--port", "--view");
}

}  // namespace conatus::engine::viewer
