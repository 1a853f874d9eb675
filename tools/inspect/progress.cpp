#include "tools/inspect/progress.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "runtime/agent/events.h"
#include "runtime/term/meter.h"
#include "tools/inspect/mind.h"

namespace conatus::engine::inspect {
namespace {

// Only these frames come from a selection.
bool was_selected(const Frame& frame) {
  return frame.role == Frame::Role::plan || frame.role == Frame::Role::handler;
}

std::vector<const Frame*> frames_of(const Agent& agent) {
  std::vector<const Frame*> frames;
  for (const Intention* intention : agent.intentions().all()) {
    for (const Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller)
      frames.push_back(frame);
  }
  return frames;
}

}  // namespace

std::shared_ptr<Progress> ProgressTracker::post(Agent& agent, const Term& goal) {
  auto progress = std::make_shared<Progress>();
  // Its origin tells its event from any other with the same goal.
  events::raise(agent, TriggerKind::goal_added, goal, &progress->place);
  return posted_.emplace_back(std::move(progress));
}

void ProgressTracker::before_selection(const Event& event) {
  fail_selection();
  const auto posted =
      std::ranges::find(posted_, event.origin, [](const auto& each) { return &each->place; });
  if (posted != posted_.end()) {
    selecting_ = *posted;
    posted_.erase(posted);
  }
  caller_ = event.intention != nullptr ? event.intention->top.get() : nullptr;
  replaced_ = event.replaces_caller ? progress_of(caller_) : nullptr;
}

std::shared_ptr<Progress> ProgressTracker::after_selection(const Agent& agent, const Plan* plan) {
  if (plan == nullptr) {
    if (selecting_ && agent.options().requeues_events) posted_.push_back(std::move(selecting_));
    fail_selection();
    return nullptr;
  }
  const Intention* intention = agent.intentions().current() != nullptr
                                   ? agent.intentions().current()
                                   : agent.intentions().newest();
  const Frame* frame = intention != nullptr ? intention->top.get() : nullptr;
  // The plan's own context may have ended the goal.
  if (frame == nullptr || frame == caller_ || &frame->plan() != plan) return nullptr;
  conclude(frame, Progress::State::achieved);  // An earlier frame at the same address.
  std::shared_ptr<Progress> progress = std::move(selecting_);
  // A plan whose last call takes its place ends as that call does.
  if (replaced_) {
    conclude(caller_, Progress::State::under_way);
    progress = std::move(replaced_);
  }
  if (!progress) progress = std::make_shared<Progress>();
  *progress = {Progress::State::under_way};
  std::erase_if(followed_, [](const Followed& each) { return each.progress.expired(); });
  followed_.push_back({frame, progress});
  return progress;
}

void ProgressTracker::after_plan(const Frame& frame, const Term& state) {
  using State = Progress::State;
  if (!was_selected(frame)) return;
  if (state.is("achieved") && !frame.has_failed) return conclude(&frame, State::achieved);
  State ending = frame.has_failed || state.is("failed") ? State::failed : State::dropped;
  if (state.is("achieved")) ending = State::handled;
  conclude(&frame, ending, frame.step());
}

void ProgressTracker::before_giving_up(const Intention& intention) {
  fail_selection();
  for (const Frame* frame = intention.top.get();
       frame != nullptr && frame->role != Frame::Role::reaction; frame = frame->caller) {
    if (was_selected(*frame)) conclude(frame, Progress::State::failed, frame->step());
  }
}

void ProgressTracker::update(const Agent& agent) {
  std::erase_if(posted_, [&](const std::shared_ptr<Progress>& progress) {
    if (std::ranges::count(agent.events().pending(), &progress->place, &Event::origin) == 0)
      progress->state = Progress::State::dropped;
    return progress->is_final();
  });
  absl::flat_hash_set<const Frame*> gone;
  for (const Followed& each : followed_) gone.insert(each.frame);
  for (const Intention* intention : agent.intentions().all()) {
    bool is_under_handler = false;
    for (const Frame* frame = intention->top.get(); frame != nullptr && !gone.empty();
         frame = frame->caller) {
      if (was_selected(*frame) && gone.erase(frame) > 0 && frame->has_failed && is_under_handler)
        conclude(frame, Progress::State::handled, frame->step());
      is_under_handler = is_under_handler || frame->role == Frame::Role::handler;
    }
  }
  for (const Frame* frame : gone) conclude(frame, Progress::State::achieved);
}

void ProgressTracker::drop_all(const Agent& agent) {
  update(agent);
  if (selecting_) posted_.push_back(std::move(selecting_));
  for (const auto& progress : std::exchange(posted_, {}))
    progress->state = Progress::State::dropped;
  while (!followed_.empty()) conclude(followed_.back().frame, Progress::State::dropped);
}

ProgressTracker::Places ProgressTracker::places(const Agent& agent) const {
  Places places;
  const std::vector<const Frame*> frames = frames_of(agent);
  for (std::size_t place = 0; place < frames.size(); ++place) {
    if (std::shared_ptr<Progress> progress = progress_of(frames[place]))
      places.emplace(place, std::move(progress));
  }
  return places;
}

void ProgressTracker::follow(const Agent& agent, const Places& places) {
  const std::vector<const Frame*> frames = frames_of(agent);
  for (const auto& [place, progress] : places) followed_.push_back({frames.at(place), progress});
}

std::shared_ptr<Progress> ProgressTracker::progress_of(const Frame* frame) const {
  const auto found = std::ranges::find(followed_, frame, &Followed::frame);
  return found != followed_.end() ? found->progress.lock() : nullptr;
}

void ProgressTracker::conclude(const Frame* frame, Progress::State state, const Step* reached) {
  if (const std::shared_ptr<Progress> progress = progress_of(frame)) {
    const meter::Scope unpaid(meter::limits());
    *progress =
        reached != nullptr ? Progress{state, formula_at(*reached), reached->span} : Progress{state};
  }
  std::erase_if(followed_, [&](const Followed& each) { return each.frame == frame; });
}

// A selection that passes a limit has no after_selection().
void ProgressTracker::fail_selection() {
  if (const std::shared_ptr<Progress> progress = std::move(selecting_))
    progress->state = Progress::State::failed;
}

}  // namespace conatus::engine::inspect
