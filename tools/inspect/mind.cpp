#include "tools/inspect/mind.h"

#include <fmt/format.h>

#include "runtime/agent/explain.h"
#include "runtime/agent/introspection.h"
#include "runtime/agent/subscriptions.h"
#include "runtime/term/text.h"
#include "tools/inspect/belief_search.h"

namespace conatus::engine::inspect {
namespace {

std::string shortened(const std::string& text) {
  constexpr std::size_t longest = 2000;
  const std::size_t end = byte_offset(text, longest);
  return end == text.size() ? text : text.substr(0, end) + "…";
}

FrameView view_of_frame(const Frame& frame) {
  FrameView view = {.trigger = trigger_of(frame), .place = frame.plan().trigger_span};
  if (frame.step() != nullptr) {
    view.formula = formula_at(*frame.step());
    view.place = frame.step()->span;
  }
  const Term bindings = bindings_term(frame);
  for (const Term& binding : Items(bindings))
    view.bindings.emplace_back(variable_text(binding[1].cell().name), text_of(binding[2]));
  return view;
}

}  // namespace

BeliefView view_of_belief(const Term& belief) {
  if (belief.has_form(Form::rule)) return {text_of(belief), {}};
  const Term annotations = annotations_of(belief);
  BeliefView view = {text_of(with_annotations(belief, without_sources(annotations))), {}};
  for (const Term& annotation : Items(annotations)) {
    if (is_source(annotation)) view.sources.push_back(text_of(arguments_of(annotation)[0]));
  }
  return view;
}

std::vector<Term> all_beliefs(Agent& agent) {
  const Term any = Term::variable();
  std::vector<Term> all = agent.beliefs().facts(any);
  std::ranges::move(subscriptions::unused_percepts(agent), std::back_inserter(all));
  std::ranges::move(agent.beliefs().rules(any), std::back_inserter(all));
  return all;
}

Excerpt<BeliefView> beliefs_of(Agent& agent, const BeliefSearch& search, std::size_t limit) {
  Excerpt<BeliefView> found;
  for (const Term& belief : all_beliefs(agent)) {
    if ((search.wants_all() || search.fits(belief)) && ++found.total <= limit)
      found.items.push_back(view_of_belief(belief));
  }
  return found;
}

Excerpt<std::string> events_of(const Agent& agent, std::size_t limit) {
  Excerpt<std::string> found;
  for (const Event* event : agent.events().pending()) {
    if (++found.total > limit) continue;
    const Message* message = event->message.get();
    found.items.push_back(message == nullptr
                              ? text_of(event->kind, goal_of(*event))
                              : fmt::format("{} from {}: {}", text_of(message->performative),
                                            text_of(message->sender), text_of(message->content)));
  }
  return found;
}

Excerpt<IntentionView> intentions_of(const Agent& agent, std::size_t limit) {
  Excerpt<IntentionView> found;
  for (const Intention* intention : agent.intentions().all()) {
    if (intention->state == Intention::State::ended || ++found.total > limit) continue;
    IntentionView view = {.id = intention->id, .state = state_of(*intention)};
    for (const Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller) {
      if (++view.depth <= limit) view.frames.push_back(view_of_frame(*frame));
    }
    found.items.push_back(std::move(view));
  }
  return found;
}

std::string trigger_of(const Frame& frame) {
  if (frame.has_trigger()) return text_of(frame.plan().kind, goal_of(frame));
  return frame.role == Frame::Role::branch ? "a branch" : "a body in a variable";
}

std::string state_of(const Intention& intention) {
  std::string state = explain_wait(intention);
  if (!state.empty()) return state;
  if (intention.state == Intention::State::posted) return "waiting for a plan";
  return intention.state == Intention::State::running ? "running" : "ready";
}

std::string formula_at(const Step& step) {
  const std::string_view prefix = spelling(step.prefix);
  const std::string text = step.span.file != nullptr ? text_of(step.span) : abridged(step.formula);
  return text.starts_with(prefix) ? text : std::string(prefix) + text;
}

std::string text_of(const Term& term) {
  constexpr std::size_t enough = 10'000;
  return shortened(source_within(term, enough));
}

std::string text_of(const syntax::Span& span) {
  std::string text;
  for (const char letter : span.file->text().substr(span.begin, span.end - span.begin)) {
    const bool is_space = letter == ' ' || letter == '\n' || letter == '\t';
    if (!is_space || !text.ends_with(' ')) text += is_space ? ' ' : letter;
  }
  return shortened(text);
}

std::string text_of(TriggerKind kind, const Term& literal) {
  return fmt::format("{}{}", spelling(kind), text_of(without_own_source(literal)));
}

}  // namespace conatus::engine::inspect
