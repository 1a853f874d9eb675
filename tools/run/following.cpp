#include "tools/run/following.h"

#include <fmt/format.h>

#include "tools/cluster/follower.h"
#include "tools/command/mute.h"
#include "tools/command/signals.h"
#include "tools/run/ending.h"

namespace conatus::engine::cli {
namespace {

class MuteRank final : public Mute {
 public:
  explicit MuteRank(bool is_traced) : is_traced_(is_traced) {}

  [[nodiscard]] bool wants_events() const override { return is_traced_; }

 private:
  bool is_traced_;
};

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
  MuteRank mute(!request.trace.empty());
  Session session(mute, request.system);
  syntax::Diagnostics diagnostics = prepare(session, request);
  const std::optional<std::uint64_t> seed =
      agree(job, loading_of(session, request, diagnostics), diagnostics);
  if (!seed) return job.leave(0);
  session.set_seed(*seed);
  cluster::Follower follower(job, session);
  session.start(diagnostics);
  // Ctrl-C reaches every rank. This one stays until rank 0 has ended the run in good order.
  const OrderlyEnd orderly_end(&session.system());
  follower.follow();
  return exit_soon(session, job.leave(0));
}

}  // namespace conatus::engine::cli
