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
  const int number = ++last;
  if (done.is_cancelled()) return number;
  open_completions().emplace(number, done);
  done.on_cancel([number] {
    if (open_completions().erase(number) > 0) javascript("cancelled", number);
  });
  return number;
}

Completion completion_of(int number) {
  const auto found = open_completions().find(number);
  return found != open_completions().end() ? found->second : Completion();
}

void expose_completions() {
  expose("succeed", [](int number, const std::vector<Value>& result) {
    result.empty() ? take_completion(number).succeed() : take_completion(number).succeed(result[0]);
  });
  expose("fail", [](int number, const Value& reason, const std::vector<Value>& annotations) {
    const Completion done = take_completion(number);
    annotations.empty() ? done.fail(reason) : done.fail(reason, annotations);
  });
}

}  // namespace conatus::web
