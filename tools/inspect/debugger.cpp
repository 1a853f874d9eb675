#include "tools/inspect/debugger.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

#include "runtime/agent/explain.h"
#include "runtime/term/print.h"

namespace conatus::engine::inspect {
namespace {

std::uint32_t line_of(const syntax::Span& span) {
  return span.file != nullptr ? span.file->position(span.begin).line : 0;
}

bool is_for(const Breakpoint& breakpoint, const Agent& agent) {
  return breakpoint.agents.empty() || breakpoint.agents == agent.name().text();
}

bool is_in(const Breakpoint& breakpoint, const Plan& plan) {
  return plan.span.file != nullptr && plan.span.file->name() == breakpoint.file;
}

// A line with several formulas stops only at its first.
const Step* first_step_on(std::uint32_t line, const Plan& plan) {
  const Step* first = nullptr;
  for (const auto& step : plan.steps) {
    if (line_of(step->span) == line && step->kind != StepKind::join &&
        (first == nullptr || step->span.begin < first->span.begin))
      first = step.get();
  }
  return first;
}

// A line that has only trigger and context stops when the plan is chosen.
bool is_head_line(std::uint32_t line, const Plan& plan) {
  const syntax::Span& last =
      plan.conjunct_spans.empty() || plan.conjunct_spans.back().file == nullptr
          ? plan.trigger_span
          : plan.conjunct_spans.back();
  return line >= line_of(plan.span) && line <= line_of(last) &&
         first_step_on(line, plan) == nullptr;
}

bool can_stop_in(const Plan& plan, const Breakpoint& breakpoint) {
  return is_in(breakpoint, plan) &&
         (first_step_on(breakpoint.line, plan) != nullptr || is_head_line(breakpoint.line, plan) ||
          std::ranges::any_of(plan.sub_plans,
                              [&](const auto& inner) { return can_stop_in(*inner, breakpoint); }));
}

bool fits_event(const Term& pattern, const Term& literal) {
  if (pattern.is_atom()) return functor_of(literal).is(pattern);
  try {
    Unifier unifier;
    return unifier.try_unify(renamed(pattern), renamed(literal));
  } catch (const TermError&) {
    return false;
  }
}

std::size_t bytes_of(const Decision& decision) {
  std::size_t bytes = sizeof decision + sizeof(Progress) + decision.event.size();
  for (const Verdict& each : decision.verdicts) {
    bytes += sizeof each + each.plan.size() + each.reason.size();
    for (const Cause& cause : each.causes) bytes += sizeof cause + cause.text.size();
  }
  return bytes;
}

FailureView view_of_failure(const Failure& failure, bool is_handled) {
  const meter::Scope unpaid(meter::limits());
  const auto is_wanted = [](KnownName name) {
    return known(name).is("error") || known(name).is("error_msg");
  };
  const Term annotations = annotate_failure(failure, {}, is_wanted).list();
  const auto text = [&](KnownName name) {
    const Term* found = find_annotation(annotations, name);
    return found != nullptr ? to_text(arguments_of(*found)[0]) : "";
  };
  return {text("error"), text("error_msg"), place_of(failure), is_handled};
}

}  // namespace

void Debugger::attach(Session& session) {
  session_ = &session;
  agent_access_ = std::make_unique<AgentAccess>(session);
}

void Debugger::detach() {
  traps_.clear();
  records_.clear();
  agent_access_.reset();
}

Debugger::Notes Debugger::copy_notes() {
  constexpr std::size_t bytes_of_deque = 700;
  Notes notes = {.unfocused_left = unfocused_left_};
  for (const Agent& agent : session_->system().population().agents()) {
    const auto found = records_.find(&agent);
    if (found == records_.end() || found->second.decisions.empty()) continue;
    Record& record = found->second;
    record.tracker.update(agent);
    notes.by_agent.emplace(agent.number, copy_of({record.decisions, record.tracker.places(agent)}));
    notes.bytes += bytes_of_deque;
    for (const Decision& decision : record.decisions) notes.bytes += bytes_of(decision);
  }
  return notes;
}

// Progress changes as the run goes on, so the copy needs its own.
Debugger::Notes::OfAgent Debugger::copy_of(const Notes::OfAgent& notes) {
  std::map<const Progress*, std::shared_ptr<Progress>> copies;
  const auto copy = [&](const Progress& progress) {
    std::shared_ptr<Progress>& known = copies[&progress];
    if (!known) known = std::make_shared<Progress>(progress);
    return known;
  };
  Notes::OfAgent result = notes;
  for (Decision& decision : result.decisions) {
    if (decision.progress) decision.progress = copy(*decision.progress);
  }
  for (auto& [place, progress] : result.under_way) progress = copy(*progress);
  return result;
}

void Debugger::suspend() {
  for (Trap& trap : traps_) trap.literal = {};
  step_.reset();
  records_.clear();
  agent_access_ = std::make_unique<AgentAccess>(*session_);
}

void Debugger::resume_from(const Notes& notes) {
  for (Trap& trap : traps_) {
    if (trap.given.is_on_event()) read_event(trap);
  }
  for (PostedGoal& goal : posted_) {
    if (!goal.progress->is_final())
      goal.progress = std::make_shared<Progress>(Progress::State::dropped);
  }
  unfocused_left_ = notes.unfocused_left;
  for (const Agent& agent : session_->system().population().agents()) {
    const auto found = notes.by_agent.find(agent.number);
    if (found == notes.by_agent.end()) continue;
    Notes::OfAgent own = copy_of(found->second);
    Record& record = records_[&agent];
    record.decisions = std::move(own.decisions);
    record.tracker.follow(agent, own.under_way);
  }
}

int Debugger::add(Breakpoint breakpoint) {
  if (!breakpoint.file.empty()) check_line(breakpoint);
  return add_ahead(std::move(breakpoint));
}

int Debugger::add_ahead(Breakpoint breakpoint) {
  Trap trap = {std::move(breakpoint)};
  if (trap.given.is_on_event()) read_event(trap);
  trap.given.id = ++last_id_;
  traps_.push_back(std::move(trap));
  return last_id_;
}

void Debugger::read_event(Trap& trap) const {
  const std::string& text = trap.given.event;
  for (const std::size_t length : {2U, 1U}) {
    const auto* const sign = std::ranges::find(spellings<TriggerKind>, text.substr(0, length));
    if (sign == spellings<TriggerKind>.end()) continue;
    trap.kind = static_cast<TriggerKind>(sign - spellings<TriggerKind>.begin());
    trap.literal = session_->translator().literal(Value::code(text.substr(sign->size())));
    return;
  }
  throw Error("expected an event such as +!goal(X) or -belief, but got " + text);
}

void Debugger::check_line(const Breakpoint& breakpoint) const {
  const auto can_stop = [&](const Term& code) { return can_stop_in(plan_of(code), breakpoint); };
  std::set<std::pair<const Program*, std::int64_t>> seen;
  for (Agent& agent : session_->system().population().agents()) {
    if (seen.emplace(&agent.program(), agent.plans().version()).second &&
        std::ranges::any_of(agent.plans().all(), can_stop))
      return;
  }
  throw Error(fmt::format("no agent has a plan or a formula that starts on {}:{}", breakpoint.file,
                          breakpoint.line));
}

void Debugger::remove(int id) {
  std::erase_if(traps_, [&](const Trap& trap) { return trap.given.id == id; });
}

std::vector<Breakpoint> Debugger::breakpoints() const {
  std::vector<Breakpoint> all;
  std::ranges::transform(traps_, std::back_inserter(all), &Trap::given);
  return all;
}

std::size_t Debugger::post_goal(Agent& agent, const std::string& goal) {
  agent_access_->change(agent, [&] {
    const Term literal = resolve(session_->translator().read(goal), &agent);
    if (!Key::exists_for(literal)) throw Error("expected a literal, but got " + text_of(literal));
    posted_.push_back({&agent, records_[&agent].tracker.post(agent, literal)});
  });
  return posted_.size() - 1;
}

const Progress& Debugger::progress_of(std::size_t goal) {
  if (goal >= posted_.size()) throw Error(fmt::format("no goal has the number {}", goal));
  const auto& [agent, progress] = posted_[goal];
  if (!progress->is_final()) records_[agent].tracker.update(*agent);
  return *progress;
}

const std::deque<Decision>& Debugger::decisions_of(const Agent& agent) {
  Record& record = records_[&agent];
  record.tracker.update(agent);
  return record.decisions;
}

std::deque<Decision> Debugger::forget(const Agent& agent) {
  const auto record = records_.extract(&agent);
  if (record.empty()) return {};
  record.mapped().tracker.drop_all(agent);
  return std::move(record.mapped().decisions);
}

void Debugger::before_selection(Agent& agent, const Event& event) {
  Record& record = records_[&agent];
  record.kind = event.kind;
  record.literal = renamed(event.whole());
  record.tracker.before_selection(event);
  record.failure.reset();
  if (event.intention != nullptr && event.intention->failure &&
      stops_at(Breakpoint::Failures::handled))
    record.failure = view_of_failure(*event.intention->failure, true);
}

void Debugger::after_selection(Agent& agent, const Plan* plan) {
  constexpr std::size_t most_kept = 40;
  Record& record = records_[&agent];
  const Term literal = std::exchange(record.literal, {});
  if (literal.is_empty()) return;
  const bool is_wanted =
      record.tracker.is_selecting_posted_goal() || focus_.contains(agent.name().text());
  const std::shared_ptr<Progress> progress = record.tracker.after_selection(agent, plan);
  if (!keeps_decisions_) return stop_at_selection(agent, record, literal, plan);
  const bool has_failed = plan == nullptr && record.kind == TriggerKind::goal_added;
  if (!has_failed && traps_.empty() && !is_wanted) {
    if (unfocused_left_ == 0) return;
    --unfocused_left_;
  }
  try {
    Decision decision = review(*agent_access_, agent, record.kind, literal, plan);
    decision.progress = progress;
    if (has_failed || !decision.verdicts.empty()) record.decisions.push_back(std::move(decision));
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the run is being interrupted.
  }
  if (record.decisions.size() > most_kept) record.decisions.pop_front();
  stop_at_selection(agent, record, literal, plan);
}

void Debugger::stop_at_selection(Agent& agent, const Record& record, const Term& literal,
                                 const Plan* plan) {
  const Intention* intention = agent.intentions().current();
  Stop here = {.agent = &agent,
               .place = plan != nullptr ? plan->trigger_span : syntax::Span(),
               .intention = intention != nullptr ? intention->id : 0,
               .event = literal};
  const bool is_hit = find_breakpoints(here, [&](const Trap& each) {
    if (each.given.is_on_event())
      return each.kind == record.kind && fits_event(each.literal, literal);
    return plan != nullptr && is_in(each.given, *plan) && is_head_line(each.given.line, *plan);
  });
  if (is_hit) {
    here.reason = "event " + text_of(record.kind, literal);
    stop(here);
  } else if (record.failure && plan != nullptr) {
    stop_at_failure(agent, intention, *record.failure);
  }
}

void Debugger::before_step(Agent& agent, const Intention& intention) {
  const Frame& frame = *intention.top;
  Stop here = {&agent, "", frame.step()->span, intention.id};
  const bool is_hit = find_breakpoints(here, [&](const Trap& trap) {
    return is_in(trap.given, frame.plan()) && line_of(here.place) == trap.given.line &&
           first_step_on(trap.given.line, frame.plan()) == frame.step();
  });
  const bool is_step = ends_step(agent, intention);
  if (!is_step && !is_hit) return;
  here.reason = is_step ? "step" : "breakpoint";
  stop(here);
}

bool Debugger::ends_step(const Agent& agent, const Intention& intention) {
  if (!step_ || (!step_->agent.empty() && step_->agent != agent.name().text())) return false;
  const auto is_followed = [&](const Intention* each) { return each->id == step_->intention; };
  const auto is_related = [&](const Intention* each) {
    return is_followed(each) || (each->family != 0 && each->family == step_->family);
  };
  if (is_followed(&intention) && intention.family != 0) step_->family = intention.family;
  // The end of a branch is no formula that the author wrote.
  if (intention.top->step()->kind == StepKind::join) return false;
  if (!is_related(&intention)) return std::ranges::none_of(agent.intentions().all(), is_related);
  if (!is_followed(&intention) && std::ranges::any_of(agent.intentions().all(), is_followed))
    return false;
  // A failure plan stands on the plans that failed, but counts as the one whose place it takes.
  const Frame* caller = intention.top->continuation();
  return (caller != nullptr ? caller->depth : 0) < step_->depth;
}

bool Debugger::find_breakpoints(Stop& stop, absl::FunctionRef<bool(const Trap&)> fits) const {
  for (const Trap& trap : traps_) {
    const Breakpoint& given = trap.given;
    if (is_for(given, *stop.agent) && fits(trap) && (!given.condition || given.condition(stop)))
      stop.breakpoints.push_back(given.id);
  }
  return !stop.breakpoints.empty();
}

bool Debugger::stops_at(Breakpoint::Failures failures) const {
  return std::ranges::any_of(traps_,
                             [&](const Trap& trap) { return trap.given.failures == failures; });
}

void Debugger::stop_at_failure(Agent& agent, const Intention* intention, FailureView failure) {
  using enum Breakpoint::Failures;
  const Breakpoint::Failures kind = failure.is_handled ? handled : unhandled;
  Stop here = {&agent, "failure", failure.place, intention != nullptr ? intention->id : 0};
  here.failure = std::move(failure);
  if (find_breakpoints(here, [&](const Trap& trap) { return trap.given.failures == kind; }))
    stop(here);
}

void Debugger::after_plan(Agent& agent, const Frame& frame, const Term& state) {
  if (const auto found = records_.find(&agent); found != records_.end())
    found->second.tracker.after_plan(frame, state);
}

void Debugger::before_giving_up(Agent& agent, const Intention& intention) {
  if (const auto found = records_.find(&agent); found != records_.end())
    found->second.tracker.before_giving_up(intention);
  if (is_failure_in_turn(agent, intention) && stops_at(Breakpoint::Failures::unhandled))
    stop_at_failure(agent, &intention, view_of_failure(*intention.failure, false));
}

bool Debugger::is_failure_in_turn(const Agent& agent, const Intention& intention) const {
  return intention.failure && !agent_access_->is_visiting(agent);
}

void Debugger::stop(Agent& agent, std::string reason, syntax::Span place,
                    const Intention* intention) {
  stop({&agent, std::move(reason), place, intention != nullptr ? intention->id : 0});
}

void Debugger::stop(const Stop& stop) {
  step_.reset();
  const Time since = session_->system().clock().wall_time();
  stopped(stop);
  Clock& clock = session_->system().clock();
  clock.leave_out(clock.wall_time() - since);
}

}  // namespace conatus::engine::inspect
