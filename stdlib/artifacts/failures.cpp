#include "stdlib/artifacts/failures.h"

#include <utility>
#include <vector>

namespace conatus::stdlib::artifacts {

void fail_action(const Completion& done, const std::string& message,
                 const std::optional<Value>& reason) {
  std::vector<Value> annotations;
  if (reason) annotations.push_back(literal("env_failure_reason", *reason));
  done.fail(message, std::move(annotations));
}

void Failures::report(const std::string& agent, const Completion& done, const std::string& message,
                      const std::optional<Value>& reason) {
  constexpr std::uint64_t most_in_an_instant = 1000;
  constexpr double delay_ms = 1;
  const double now = host_->world().now();
  Streak& streak = streaks_[agent];
  if (now > streak.until) streak = {0, now};
  if (++streak.length <= most_in_an_instant) return fail_action(done, message, reason);
  streak.until = now + delay_ms;
  delayed_.push_back({done, message, reason});
  host_->wake_after(delay_ms, timer);
}

void Failures::woken() {
  if (delayed_.empty()) return;
  const Delayed oldest = std::move(delayed_.front());
  delayed_.pop_front();
  if (oldest.done) fail_action(*oldest.done, oldest.message, oldest.reason);
}

}  // namespace conatus::stdlib::artifacts
