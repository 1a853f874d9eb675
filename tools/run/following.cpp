#include "tools/run/following.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "tools/cluster/follower.h"
#include "tools/run/ending.h"

namespace conatus::engine::cli {
namespace {

class Mute final : public Listener {
 public:
  explicit Mute(bool is_traced) : is_traced_(is_traced) {}

  void printed(std::string_view /*agent*/, std::string_view /*line*/) override {}
  void reported(const syntax::Diagnostic& /*diagnostic*/) override {}
  [[nodiscard]] bool wants_events() const override { return is_traced_; }

 private:
  bool is_traced_;
};

// Ctrl-C reaches every rank. This one lasts a second longer, so that rank 0 can end in good order.
void linger_on_signal() {
  std::signal(SIGALRM, [](int /*number*/) {
    std::signal(SIGTERM, SIG_DFL);
    std::raise(SIGTERM);
  });
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int /*number*/) { alarm(1); });
}

}  // namespace

cluster::Loading loading_of(Session& session, const RunRequest& request,
                            const syntax::Diagnostics& diagnostics) {
  const SystemOptions& options = request.system;
  return {&session, &request,
          fmt::format("run {} {} {} {}", request.trace.empty(), options.reports_messages,
                      options.reports_goals, options.profile),
          &diagnostics};
}

int follow(cluster::Job& job, const RunRequest& request) {
  Mute mute(!request.trace.empty());
  Session session(mute, request.system);
  syntax::Diagnostics diagnostics = prepare(session, request);
  const std::optional<std::uint64_t> seed =
      agree(job, loading_of(session, request, diagnostics), diagnostics);
  if (!seed) return job.leave(0);
  session.set_seed(*seed);
  cluster::Follower follower(job, session);
  session.start(diagnostics);
  linger_on_signal();
  follower.follow();
  return exit_soon(session, job.leave(0));
}

}  // namespace conatus::engine::cli
