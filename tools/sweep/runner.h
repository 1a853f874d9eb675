// Does one of a sweep's runs.
#pragma once

#include "tools/command/mute.h"
#include "tools/sweep/request.h"
#include "tools/sweep/workers.h"

namespace conatus::engine::sweeps {

// Holds the project, which is loaded once for all runs. It drops what they print.
class Runner final : private cli::Mute {
 public:
  explicit Runner(const cli::SweepRequest& request)
      : request_(&request), session_(*this, request.system) {
    session_.classes().forbid_windows();
  }

  [[nodiscard]] Session& session() { return session_; }
  // In the run's own process, since it uses the session up.
  [[nodiscard]] Outcome perform(std::size_t run, const Design& design, Spool& rows);

 private:
  [[nodiscard]] syntax::Diagnostics start(std::uint64_t seed, std::vector<std::string> settings);
  void reported(const syntax::Diagnostic& diagnostic) override;

  const cli::SweepRequest* request_;
  bool has_error_ = false;
  std::string first_problem_;  // The first error, if there is one.
  Session session_;
};

}  // namespace conatus::engine::sweeps
