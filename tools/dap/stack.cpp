#include "tools/dap/stack.h"

#include <fmt/format.h>

namespace conatus::engine::dap {
namespace {

const Intention* intention_with(const Agent& agent, std::uint64_t id) {
  const Intention* each = agent.intentions().newest();
  while (each != nullptr && each->id != id) each = each->older;
  return each;
}

const Frame* top_at(const Intention* intention, const inspect::Stop* stop) {
  const Frame* top = intention != nullptr ? intention->top.get() : nullptr;
  const bool has_failure_plan = stop != nullptr && stop->failure && stop->failure->is_handled;
  return top != nullptr && has_failure_plan ? top->caller : top;
}

const inspect::Stop* if_of(const Agent& agent, const inspect::Stop* stop) {
  return stop != nullptr && stop->agent == &agent ? stop : nullptr;
}

syntax::Span place_in(const Frame& frame) {
  return frame.step() != nullptr ? frame.step()->span : frame.plan().trigger_span;
}

// A formula's span leaves out its sign, so an editor would put its marker between ! and the goal.
syntax::Span with_sign(syntax::Span place, const Frame& frame) {
  if (place.file == nullptr || frame.step() == nullptr) return place;
  const std::string_view sign = spelling(frame.step()->prefix);
  if (place.file->text().substr(0, place.begin).ends_with(sign))
    place.begin -= static_cast<std::uint32_t>(sign.size());
  return place;
}

std::string name_without_plan(const inspect::Stop* stop) {
  if (stop == nullptr) return "no plan is running";
  return stop->failure ? stop->failure->message : stop->reason;
}

std::string heading_of(const Intention& intention) {
  return fmt::format("intention {}: {}", intention.id, inspect::state_of(intention));
}

}  // namespace

const Frame* find_frame(const Agent& agent, const FramePlace& place) {
  const Frame* frame = top_at(intention_with(agent, place.intention), nullptr);
  while (frame != nullptr && frame->depth != place.depth) frame = frame->caller;
  return frame;
}

const Intention* intention_in_focus(const Agent& agent, const inspect::Stop* stop) {
  const Intentions& intentions = agent.intentions();
  if (if_of(agent, stop) != nullptr) {
    // An event with no intention has just got one, if a plan was chosen.
    const bool is_new = stop->intention == 0 && stop->place.file != nullptr;
    return is_new ? intentions.newest() : intention_with(agent, stop->intention);
  }
  if (intentions.current() != nullptr) return intentions.current();
  return intentions.runnable().empty() ? intentions.newest() : intentions.runnable().front();
}

FramePlace frame_in_focus(const Agent& agent, const inspect::Stop* stop) {
  const Intention* intention = intention_in_focus(agent, stop);
  const Frame* top = top_at(intention, if_of(agent, stop));
  const std::string name(agent.name().text());
  return top != nullptr ? FramePlace{name, intention->id, top->depth} : FramePlace{name};
}

Json Stacks::trace(const Agent& agent, const inspect::Stop* stop, const Json& arguments) {
  // An intention can be millions of plans deep. The total tells the editor that there are more.
  constexpr std::size_t most_unasked = 1000;
  const std::size_t first = count_in(arguments, "startFrame");
  const std::size_t levels = count_in(arguments, "levels");
  const std::size_t end = first + (levels > 0 ? levels : most_unasked);
  const std::string name(agent.name().text());
  stop = if_of(agent, stop);
  Json rows = Json::array();
  std::size_t total = 0;
  const auto is_next_wanted = [&] {
    ++total;
    return total > first && total <= end;
  };
  const auto add_frames = [&](const Intention& intention, const Frame* top, syntax::Span place) {
    for (const Frame* frame = top; frame != nullptr; frame = frame->caller) {
      if (!is_next_wanted()) continue;
      std::string trigger = inspect::trigger_of(*frame);
      if (frame == top && total == 1 && (intention.wait || intention.is_suspended))
        trigger += ", " + inspect::state_of(intention);
      // A plan that was made during the run has no line to show.
      if (frame->step() != nullptr && frame->step()->span.file == nullptr)
        trigger += ", at " + inspect::formula_at(*frame->step());
      const syntax::Span own = frame == top && place.file != nullptr ? place : place_in(*frame);
      rows.push_back(
          add_row({name, intention.id, frame->depth}, std::move(trigger), with_sign(own, *frame)));
    }
  };

  const Intention* focus = intention_in_focus(agent, stop);
  const syntax::Span place = stop != nullptr ? stop->place : syntax::Span();
  if (const Frame* top = top_at(focus, stop)) {
    add_frames(*focus, top, place);
  } else if (is_next_wanted()) {
    // An editor shows variables only for a frame.
    rows.push_back(add_row({name}, name_without_plan(stop), place));
  }
  for (const Intention* other : agent.intentions().all()) {
    if (other == focus) continue;
    if (is_next_wanted()) {
      rows.push_back(add_row({name}, heading_of(*other), {}));
      rows.back()["presentationHint"] = "label";
    }
    add_frames(*other, other->top.get(), {});
  }
  return {{"stackFrames", std::move(rows)}, {"totalFrames", total}};
}

Json Stacks::add_row(FramePlace frame, std::string name, const syntax::Span& place) {
  Json row = place.file != nullptr ? sources_->place_of(place) : Json{{"line", 0}, {"column", 0}};
  row["id"] = first_id_ + frames_.size();
  row["name"] = std::move(name);
  frames_.push_back(std::move(frame));
  return row;
}

const FramePlace& Stacks::frame_with(std::size_t id) const {
  if (id < first_id_ || id - first_id_ >= frames_.size())
    throw Error(fmt::format("no frame has the number {} at this stop", id));
  return frames_[id - first_id_];
}

void Stacks::forget() {
  first_id_ += frames_.size();
  frames_.clear();
}

}  // namespace conatus::engine::dap
