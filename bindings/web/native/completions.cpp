#include "bindings/web/native/completions.h"

#include "bindings/web/native/bridge.h"

namespace conatus::web {
namespace {

std::map<int, Completion>& open_completions() {
  static std::map<int, Completion> open;
  return open;
}

Completion take_completion(int number) {
  Completion done = completion_of(number);
  open_completions().erase(number);
  return done;
}

}  // namespace

int hand_over(const Completion& done) {
  static int last = 0;
  static std::size_t sweep_at = 0;
  if (open_completions().size() >= sweep_at) {
    std::erase_if(open_completions(), [](const auto& each) { return each.second.is_cancelled(); });
    sweep_at = 2 * (open_completions().size() + 1);
  }
  open_completions().emplace(++last, done);
  return last;
}

Completion completion_of(int number) {
  const auto found = open_completions().find(number);
  return found != open_completions().end() ? found->second : Completion();
}

void expose_completions() {
  expose("isCancelled", [](int number) { return completion_of(number).is_cancelled(); });
  // `result` is a list, which is empty if there is none.
  expose("succeed", [](int number, const Value& result) {
    result.size() == 0 ? take_completion(number).succeed()
                       : take_completion(number).succeed(result[0]);
  });
  expose("fail", [](int number, const Value& reason, const Value& annotations) {
    const Completion done = take_completion(number);
    annotations.size() == 0 ? done.fail(reason) : done.fail(reason, annotations.items());
  });
}

}  // namespace conatus::web
