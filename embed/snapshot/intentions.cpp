#include "embed/snapshot/intentions.h"

#include "embed/snapshot/queries.h"

namespace conatus::engine {

using snapshot::Stream;

void Layout<Intentions>::intentions(Agent& agent) {
  Stream& state = *state_;
  agent_ = &agent;
  Intentions& owner = agent.intentions();
  std::vector<Intention*> listed = owner.all();
  for (Intention* each = owner.ended_; each != nullptr; each = each->next) listed.push_back(each);
  state.each(listed, [&](Intention*& each) {
    if (each == nullptr) each = &owner.add();
    state(each->id, each->family);
    intentions_.add(state, each);
  });
  for (Intention* each : listed) {
    intention_fields(*each);
    if (!state.is_restoring()) continue;
    if (each->state == Intention::State::ended) {
      owner.end(*each);
    } else if (each->family != 0) {
      owner.join(*each, each->family);
    }
  }
  chain(owner.runnable_);
  intention(owner.current_);
  intention(owner.atomic_);
  state(owner.last_id_);
}

void Layout<Intentions>::end_agent() {
  intentions_.clear();
  frames_.clear();
  made_.clear();
}

void Layout<Intentions>::chain(Chain<Intention>& chain) {
  std::vector<Intention*> listed;
  for (Intention& each : chain) listed.push_back(&each);
  state_->each(listed, [&](Intention*& each) {
    intention(each);
    state_->require(each != nullptr && each->state != Intention::State::ended);
    if (!state_->is_restoring()) return;
    state_->require(each->next == nullptr && each != chain.back());
    chain.push_back(*each);
  });
}

void Layout<Intentions>::intention_fields(Intention& intention) {
  Stream& state = *state_;
  intention.state = state.pass_up_to(intention.state, Intention::State::ended);
  state(intention.is_suspended, intention.is_sole_owner, intention.suspended_itself);
  frame(intention.top);
  if (state.has(intention.wait)) wait(intention);
  failure(intention.failure);
}

// WaitTable files it.
void Layout<Intentions>::wait(Intention& intention) {
  Stream& state = *state_;
  Wait& wait = *intention.wait;
  wait.kind = state.pass_up_to(wait.kind, Wait::Kind::action);
  state(wait.is_over, wait.timed_out, wait.is_yield, wait.awaited, wait.elapsed, wait.since,
        wait.timer, wait.number, wait.answers_missing, wait.answers);
  failure(wait.failure);
  if (!state.pass(wait.action != nullptr)) return;
  state.pending_actions().link(state, *agent_, intention);
  state(wait.action->result);
  failure(wait.action->failure);
}

void Layout<Intentions>::failure(std::unique_ptr<Failure>& failure) {
  Stream& state = *state_;
  if (!state.has(failure, KnownName("unknown"))) return;
  const std::string error = state.pass(std::string(failure->error.symbol().text));
  failure->error = KnownName::at(
      static_cast<std::size_t>(std::ranges::find(known_names, error) - known_names.begin()));
  state(failure->message, failure->argument, failure->annotations, failure->goal);
  sources_->origin(failure->origin);
  frame(failure->frame);
  known_frame(failure->resumes);
}

void Layout<Intentions>::frame(FrameReference& frame) {
  Frame* found = frame.get();
  frames_.define_chain(*state_, found, &Frame::caller,
                       [&](Frame* each) { return frame_fields(each); });
  if (state_->is_restoring()) frame = share(found);
}

Frame* Layout<Intentions>::frame_fields(Frame* frame) {
  Stream& state = *state_;
  Term code = frame != nullptr ? frame->code : Term();
  codes_->plan(code);
  state.require(!code.is_empty());
  const auto saved_slots = state.pass<std::uint16_t>(frame != nullptr ? frame->slot_count : 0);
  if (frame == nullptr) {
    // Another compiler may want more slots for its own use.
    const std::size_t slot_count = std::max<std::size_t>(saved_slots, plan_of(code).slot_count);
    meter::check_memory(0);
    frame = made_.emplace_back(make_frame(slot_count, {}, {})).get();
    while (frame->slot_count < slot_count) frame->add_argument({});
    frame->code = code;
  }
  Frame* caller = frame->caller;
  known_frame(caller);
  if (state.is_restoring()) frame->caller = share(caller).release();
  codes_->step(frame->pc, frame->plan());
  state(frame->depth, frame->arity, frame->outputs, frame->fresh, frame->goal, frame->annotations,
        frame->answer);
  state.require(frame->arity <= saved_slots);
  frame_flags(*frame);
  for (Term& slot : std::span(frame->slots(), saved_slots)) state(slot);
  if (state.has(frame->extras)) frame_extras(*frame);
  state.require(frame->role != Frame::Role::handler || frame->extras);
  state.require(frame->role != Frame::Role::branch || (caller != nullptr && caller->extras));
  return frame;
}

void Layout<Intentions>::frame_flags(Frame& frame) {
  Stream& state = *state_;
  frame.role = state.pass_up_to<Frame::Role>(frame.role, Frame::Role::reaction);
  frame.is_atomic = state.pass<bool>(frame.is_atomic);
  frame.is_open = state.pass<bool>(frame.is_open);
  frame.has_rare_arguments = state.pass<bool>(frame.has_rare_arguments);
  frame.is_watched = state.pass<bool>(frame.is_watched);
  frame.has_failed = state.pass<bool>(frame.has_failed);
  frame.has_ended = state.pass<bool>(frame.has_ended);
  frame.is_abandoned = state.pass<bool>(frame.is_abandoned);
  frame.is_unannounced = state.pass<bool>(frame.is_unannounced);
}

void Layout<Intentions>::frame_extras(Frame& frame) {
  Stream& state = *state_;
  FrameExtras& extras = *frame.extras;
  state(extras.posted, extras.original, extras.open_branches, extras.has_lost_branch,
        extras.has_had_reaction, extras.scope, extras.sharing.family, extras.sharing.first,
        extras.sharing.last_before, extras.deadline);
  known_frame(extras.resumes);
  intention(extras.sole_owner);
  if (state.has(extras.question)) message(*extras.question);
  std::size_t depth = 0;
  for (std::unique_ptr<Loop>* loop = &extras.loop; state.has(*loop); loop = &(*loop)->outer) {
    state.require(++depth <= frame.plan().steps.size());
    codes_->step((*loop)->pc, frame.plan());
    state((*loop)->epoch, (*loop)->rounds);
    if (state.has((*loop)->query)) query(*(*loop)->query, frame);
  }
}

void Layout<Intentions>::query(Query& query, Frame& frame) {
  snapshot::archive_query(*state_, *codes_, query, frame);
  query.unifier.set_evaluator(agent_);
}

void Layout<Intentions>::event(Event& event) {
  Stream& state = *state_;
  event.kind = state.pass_up_to(event.kind, TriggerKind::test_state);
  state(event.literal, event.annotations, event.answer, event.fresh, event.replaces_caller,
        event.is_held, event.is_signal);
  sources_->origin(event.origin);
  if (state.has(event.message)) message(*event.message);
  intention(event.intention);
  if (event.intention != nullptr && state.pass(event.intention->event == &event))
    event.intention->event = &event;
}

void Layout<Intentions>::message(Message& message) {
  (*state_)(message.sender, message.performative, message.content, message.id, message.in_reply_to);
  if (state_->is_restoring()) message.receiver = agent_;
}

}  // namespace conatus::engine
