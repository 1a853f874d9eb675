#include "runtime/agent/frame.h"

namespace conatus::engine {

Term Frame::literal(unsigned renewed) const {
  if (goal.is_ground() || arity == 0) return goal;
  CompoundBuilder structure(Form::structure, arity + 1U);
  structure.add(functor_of(goal));
  for (const Term& value : values().first(arity)) {
    const bool is_new = (std::exchange(renewed, renewed >> 1U) & 1U) != 0;
    structure.add(is_new ? Term::variable(value.is_variable() ? value.cell().name : 0) : value);
  }
  if (goal.is_plain()) return structure.finish();
  return make_compound(Form::decorated, goal.compound().detail, structure.finish(),
                       goal[namespace_part], Term::nil());
}

Term Frame::goal_and_answer() const {
  const Term own = literal();
  return make_pair(
      own, make_pair(annotations.packed(), answer.is_empty() ? own : without_bindings(answer)));
}

[[gnu::noinline]] void Frame::destroy(Frame* frame) noexcept {
  do {
    free(std::exchange(frame, frame->caller));
  } while (frame != nullptr && --frame->references == 0);
}

FrameReference inner_frame(Frame::Role role, const Term& code, Frame& below) {
  FrameReference frame = make_frame(plan_of(code).slot_count, Term::nil(), {});
  frame->role = role;
  frame->assign(code);
  frame->stand_on(share(&below).release());
  return frame;
}

}  // namespace conatus::engine
