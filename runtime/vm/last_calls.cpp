#include "runtime/vm/last_calls.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>

#include "runtime/agent/goals.h"
#include "runtime/vm/event_instructions.h"

namespace conatus::engine::vm {
namespace {

// Along with the frames that failed, if it is a failure plan's.
bool is_unshared_plan(const Frame& frame) {
  if (frame.role != Frame::Role::plan && frame.role != Frame::Role::handler) return false;
  for (const Frame* each = &frame; each != frame.continuation(); each = each->caller) {
    if (each->references > 1) return false;
  }
  return true;
}

bool only_waits_to_end(Agent& agent, const Frame& frame) {
  const Step* step = frame.step();
  return step != nullptr && step->next == nullptr && Key::exists_for(frame.goal) &&
         is_unshared_plan(frame) && is_replaceable(agent, frame);
}

void take_out(Agent& agent, Intention& intention, Frame& frame) {
  Frame* const below = frame.continuation();
  for (Frame* each = &frame; each != below; each = each->caller)
    goals::end_frame(agent, intention, *each, "achieved");
  const std::uint32_t count = frame.depth - (below != nullptr ? below->depth : 0);
  for (Frame* each = intention.top.get();; each = each->caller) {
    each->depth -= count;
    each->is_indexed = false;
    if (each->extras && each->extras->resumes == &frame) each->extras->resumes = below;
    if (each->caller == &frame)
      return Frame::release(std::exchange(each->caller, share(below).release()));
  }
}

bool fold_one(Agent& agent, Intention& intention) {
  constexpr std::size_t longest_cycle = 100;
  if (!is_unshared_plan(*intention.top)) return false;
  absl::InlinedVector<const Frame*, longest_cycle> newer;
  for (Frame* frame = intention.top->continuation();
       frame != nullptr && newer.size() < longest_cycle && only_waits_to_end(agent, *frame);
       frame = frame->continuation()) {
    const Frame* below = frame->continuation();
    const bool is_repeated = std::ranges::any_of(newer, [&](const Frame* other) {
      return other->plan().kind == frame->plan().kind && Key(other->goal) == Key(frame->goal);
    });
    if (is_repeated && (below == nullptr || below->outputs == 0)) {
      take_out(agent, intention, *frame);
      return true;
    }
    newer.push_back(frame);
  }
  return false;
}

}  // namespace

// A second one makes up for the times when there was none to take.
void fold_last_calls(Agent& agent, Intention& intention) {
  if (agent.options().replaces_last_calls && fold_one(agent, intention) &&
      intention.top->depth > agent.worker().usual_depth)
    fold_one(agent, intention);
}

}  // namespace conatus::engine::vm
