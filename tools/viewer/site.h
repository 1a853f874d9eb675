// The viewer's three routes, and who may use them.
#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stop_token>
#include <string>

#include "tools/cli/options.h"
#include "tools/labs/labs.h"
#include "tools/viewer/http/server.h"
#include "tools/viewer/page_link.h"

namespace conatus::engine::viewer {

// The page with `recording`, a JSON text, inside it. Throws Error if the program has no page.
[[nodiscard]] std::string page_with(std::string_view recording);

void declare_port(cli::Options& options, int& port);

class ViewerSite final : public Site, public PageLink {
 public:
  // A replay has neither feed nor commands. Throws Error.
  ViewerSite(std::string page, int port, const syntax::Encoding& encoding, Feed* feed = nullptr,
             Commands commands = {});
  ~ViewerSite() override { closing_.request_stop(); }

  [[nodiscard]] std::string address() const override;
  [[nodiscard]] std::optional<Response> refusal(const Request& request) const override;
  [[nodiscard]] Response answer(const Request& request, const std::string& body) override;

 private:
  [[nodiscard]] Response obey(const std::string& body);

  std::string page_;
  std::string token_;
  Feed* feed_;
  Commands commands_;
  std::stop_source closing_;
  labs::Labs labs_;
  int port_ = 0;
  std::unique_ptr<Server> server_;  // Last, so that its threads end first.
};

}  // namespace conatus::engine::viewer
