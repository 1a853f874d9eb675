#include "tools/inspect/mind.h"

#include <fmt/format.h>

#include "runtime/agent/explain.h"
#include "runtime/agent/introspection.h"
#include "runtime/term/print.h"
#include "runtime/term/text.h"

namespace conatus::engine::inspect {
namespace {

BeliefView view_of_belief(const Term& belief) {
  if (belief.has_form(Form::rule)) return {text_of(belief), {}};
  BeliefView view = {text_of(with_annotations(belief, without_sources(annotations_of(belief)))),
                     {}};
  for (const Term& annotation : Items(annotations_of(belief))) {
    if (is_source(annotation)) view.sources.push_back(text_of(arguments_of(annotation)[0]));
  }
  return view;
}

std::string formula_at(const Step& step) {
  if (step.span.file == nullptr)
    return fmt::format("{}{}", spelling(step.prefix), abridged(step.formula));
  const std::string_view text =
      step.span.file->text().substr(step.span.begin, step.span.end - step.span.begin);
  return std::string(text.substr(0, text.find('\n')));
}

FrameView view_of_frame(const Frame& frame) {
  FrameView view = {.place = frame.plan->trigger_span};
  if (frame.has_trigger()) {
    view.trigger = text_of(frame.plan->kind, goal_of(frame));
  } else {
    view.trigger = frame.role == Frame::Role::branch ? "a branch" : "a body in a variable";
  }
  if (frame.step != nullptr) {
    view.formula = formula_at(*frame.step);
    view.place = frame.step->span;
  }
  const Term bindings = bindings_term(frame);
  for (const Term& binding : Items(bindings))
    view.bindings.emplace_back(variable_text(binding[1].cell().name), text_of(binding[2]));
  return view;
}

std::string state_of(const Intention& intention) {
  std::string state = explain_wait(intention);
  if (!state.empty()) return state;
  if (intention.state == Intention::State::posted) return "waiting for a plan";
  return intention.state == Intention::State::running ? "running" : "ready";
}

}  // namespace

Excerpt<BeliefView> beliefs_of(Agent& agent, std::string_view search, std::size_t limit) {
  const std::string wanted = lower_case(search);
  const auto fits = [&](const std::string& text) {
    return lower_case(text).find(wanted) != std::string::npos;
  };
  const Term any = Term::variable();
  Excerpt<BeliefView> found;
  for (const std::vector<Term>& beliefs :
       {agent.beliefs().facts(any), agent.beliefs().rules(any)}) {
    for (const Term& belief : beliefs) {
      if (wanted.empty() && found.items.size() == limit) {
        ++found.total;
        continue;
      }
      BeliefView view = view_of_belief(belief);
      if (!fits(view.text) && std::ranges::none_of(view.sources, fits)) continue;
      if (++found.total <= limit) found.items.push_back(std::move(view));
    }
  }
  return found;
}

Excerpt<std::string> events_of(const Agent& agent, std::size_t limit) {
  Excerpt<std::string> found;
  for (const Event* event : agent.pending_events()) {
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
  for (const Intention* intention : agent.intentions()) {
    if (intention->state == Intention::State::ended || ++found.total > limit) continue;
    IntentionView view = {.id = intention->id, .state = state_of(*intention)};
    for (const Frame* frame = intention->top.get(); frame != nullptr; frame = frame->caller) {
      if (++view.depth <= limit) view.frames.push_back(view_of_frame(*frame));
    }
    found.items.push_back(std::move(view));
  }
  return found;
}

std::string role_of(const Agent& agent) {
  const syntax::SourceFile* file = agent.program().file;
  return file != nullptr ? std::filesystem::path(file->name()).stem().string() : "agent";
}

std::string text_of(const Term& term) {
  constexpr std::size_t longest = 2000;
  std::string text = to_string(term, Style::source);
  if (text.size() <= longest) return text;
  std::size_t end = longest;
  while ((static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return text.substr(0, end) + "…";
}

std::string text_of(TriggerKind kind, const Term& literal) {
  return fmt::format("{}{}", spelling(kind), text_of(without_own_source(literal)));
}

}  // namespace conatus::engine::inspect
