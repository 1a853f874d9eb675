// A system's agents, and what it reports. rounds.cpp runs it.
#include "runtime/system/system.h"

#include <fmt/format.h>

#include <set>

#include "runtime/agent/explain.h"

namespace conatus::engine {
namespace {

std::size_t most_blocked_shown(const Observer& observer) {
  return observer.wants_every_problem() ? SIZE_MAX : 20;
}

// Its atomic intention shuts out all else, and is suspended, or asks while it is being asked.
bool is_stuck(const Agent& agent) {
  const Intention* atomic = agent.atomic();
  if (atomic == nullptr || agent.status < Agent::Status::asleep) return false;
  if (atomic->is_suspended) return true;
  const auto asks = [](const Event* event) {
    return event->message && is_question(event->message->id);
  };
  return atomic->wait && atomic->wait->kind == Wait::Kind::answer && !atomic->wait->timer &&
         std::ranges::any_of(agent.pending_events(), asks);
}

// Gives whether another branch of one of its forks has been seen, and notes those forks.
bool repeats_fork(const Intention& intention, std::set<const Frame*>& forks) {
  for (const Frame* frame = intention.top.get();
       frame != nullptr && frame->role != Frame::Role::reaction; frame = frame->caller) {
    if (frame->role == Frame::Role::branch && !forks.insert(frame->caller).second) return true;
  }
  return false;
}

Term shutting_down(Time delay) {
  return make_structure(known("jag_shutting_down"), Term(to_milliseconds(delay)));
}

}  // namespace

System::System(const Library& library, Observer& observer, EnvironmentPort& surroundings,
               syntax::SourceFiles& files, const SystemOptions& options)
    : library_(&library),
      observer_(&observer),
      surroundings_(&surroundings),
      options_(options),
      clock_(options.clock, options.speed),
      programs_(library, files),
      threads_(options.threads),
      executor_(options.threads) {
  for (Thread& thread : threads_) {
    thread.worker.profile =
        options.profile || options.monitor != nullptr ? &thread.profile : nullptr;
    thread.worker.monitor = options.monitor;
  }
  programs_.loader().set_encoding(options.encoding);
  set_limits(options.limits);
  set_think_time(options.think_time);
  if (options.monitor != nullptr) options_.threads = 1;
}

System::~System() {
  // An interrupted query may still point into an agent's frames.
  for (Thread& thread : threads_) thread.worker.query.reset();
}

void System::set_limits(const Limits& limits) {
  options_.limits = visitor_.limits = limits;
  for (Thread& thread : threads_) thread.worker.limits = limits;
}

void System::set_think_time(Time time) {
  options_.think_time = time;
  for (Thread& thread : threads_) {
    thread.worker.think_time = time;
    thread.worker.has_instants = clock_.is_simulated() && time == Time();
  }
}

void System::require_room_for_agents(std::uint64_t count) const {
  if (population_.size() + count > options_.limits.agents)
    throw LimitError("there would be too many agents", options_.limits, &Limits::agents);
  meter::check_memory(count * sizeof(Resident));
}

Agent* System::add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                          syntax::Diagnostics& diagnostics) {
  const meter::Scope scope(options_.limits);
  std::vector<std::pair<const Program*, const AgentOptions*>> kinds;
  std::uint64_t count = 0;
  for (const syntax::AgentDeclaration& declaration : declarations) {
    try {
      count += declaration.count;
      // Under MPI, most of them will live elsewhere.
      if (ranks_ == nullptr || count > options_.limits.agents) require_room_for_agents(count);
    } catch (const LimitError& error) {
      diagnostics.push_back(syntax::error(declaration.span, error.what(), "--limit can raise it"));
      return nullptr;
    }
    const Program* program = programs_.load(declaration.source, "", diagnostics);
    if (program != nullptr)
      kinds.emplace_back(program, &programs_.options(declaration, *program, diagnostics));
  }
  if (kinds.size() < declarations.size() || syntax::has_errors(diagnostics)) return nullptr;
  if (ranks_ != nullptr) ranks_->expect(declarations);
  Member* agent = nullptr;
  auto kind = kinds.begin();
  for (const syntax::AgentDeclaration& declaration : declarations) {
    const auto [program, options] = *kind++;
    for (std::uint32_t index = 1; index <= declaration.count; ++index) {
      const std::string name = declaration.count == 1 && declaration.counted_by.empty()
                                   ? declaration.name
                                   : fmt::format("{}{}", declaration.name, index);
      // Names in a project last as long as its source, and so need no counting.
      const Term lasting = Term::atom(
          name, declaration.span.file != nullptr ? Lifetime::permanent : Lifetime::counted);
      agent = &create_member(name, *program, *options);
      if (agent->name().is(lasting)) continue;
      diagnostics.push_back(syntax::warning(
          declaration.span, fmt::format("there is already an agent named {}, so this one is {}",
                                        name, agent->name().text())));
    }
  }
  return agent != nullptr && !agent->is_remote ? static_cast<Agent*>(agent) : nullptr;
}

void System::wake(Member& agent) {
  // In a paused round it may have had its turn, and gone to sleep.
  if (agent.status >= Agent::Status::asleep) agent.status = Agent::Status::busy;
  schedule(agent);
}

void System::visit(Agent& agent, absl::FunctionRef<void()> work) {
  wake(agent);
  agent.restart_poll_search();
  if (visitor_.nesting == 0) visitor_.steps_left = 0;
  agent.visit(visitor_, work);
}

void System::perceive(Member& agent, const Term& belief, bool is_there) {
  if (agent.is_remote) {
    followers_->perceive(agent, belief, is_there);
    return wake(agent);
  }
  auto& mind = static_cast<Agent&>(agent);
  visit(mind, [&] {
    Unifier unifier;
    is_there ? mind.add_belief(belief, true) : mind.remove_belief(belief, unifier);
  });
}

void System::signal(Member& agent, const Term& literal) {
  agent.is_remote ? followers_->signal(agent, literal) : static_cast<Agent&>(agent).signal(literal);
  schedule(agent);
}

bool System::provide(const Directory::Service& service, const Term& agent) {
  if (followers_ != nullptr) followers_->listed(service, agent, true);
  return directory_.provide(service, agent);
}

void System::withdraw(const Directory::Service& service, const Term& agent) {
  if (followers_ != nullptr) followers_->listed(service, agent, false);
  directory_.withdraw(service, agent);
}

void System::call_after(Time delay, std::function<void()> work) {
  timers_.emplace(TimerKey(now() + delay, Alarm::call, ++last_call_), nullptr);
  calls_.emplace(last_call_, std::move(work));
}

const Program* System::load(const syntax::LoadRequest& request, const std::string& into_namespace) {
  if (leader_ != nullptr) return leader_->load(request, into_namespace);
  syntax::Diagnostics diagnostics;
  const Program* program = programs_.load_current(request, into_namespace, diagnostics);
  if (followers_ != nullptr) followers_->loaded(request, into_namespace);
  for (const syntax::Diagnostic& each : diagnostics) report(each);
  return program;
}

void System::forget_files() {
  programs_.forget_files();
  if (followers_ != nullptr) followers_->forgot_files();
}

Agent& System::create_agent(std::string_view name, const Program& program,
                            const AgentOptions& options) {
  if (leader_ != nullptr) return leader_->create_agent(name, program);
  return static_cast<Agent&>(create_member(name, program, options, true));
}

Member& System::create_member(std::string_view name, const Program& program,
                              const AgentOptions& options, bool stays_here) {
  Term unique = population_.free_name(name);
  if (Member* stand_in = ranks_ != nullptr ? ranks_->place(unique, stays_here) : nullptr) {
    ranks_->joined(population_.enter(*stand_in), name, program);
    schedule(*stand_in);
    Agent likeness(*this, std::move(unique), program, options, 0);
    surroundings_->joined(likeness);
    return *stand_in;
  }
  // The number keeps an agent from repeating the draws of an earlier one of the same name.
  const std::uint64_t birth = statistics_.rounds == 0 ? 0 : population_.ever_created();
  const std::uint64_t seed = scramble(scramble(options_.seed + birth) ^ stable_hash(unique.text()));
  Resident& agent =
      population_.add(std::make_unique<Resident>(*this, std::move(unique), program, options, seed));
  if (options_.reports_goals) agent.plans().watch_goals();
  if (ranks_ != nullptr) ranks_->joined(agent, name, program);
  schedule(agent);
  surroundings_->joined(agent);
  return agent;
}

void System::kill_agent(Member& agent, Time delay) {
  if (agent.is_dead) return;
  if (delay > Time()) {
    signal(agent, shutting_down(delay));
    const TimerKey key = {now() + delay, Alarm::kill, agent.number};
    timers_.emplace(key, &agent);
    death_timers_.emplace(&agent, key);
    return;
  }
  agent.is_dead = has_dead_ = true;
  timers_.erase({agent.alarm, Alarm::wake, agent.number});
  while (const auto entry = death_timers_.extract(&agent)) timers_.erase(entry.mapped());
  pollers_.erase(agent.number);
  directory_.forget(agent.name());
  if (ranks_ != nullptr) ranks_->left(agent);
  if (agent.is_remote) {
    Agent likeness(*this, agent.name(), programs_.empty(), programs_.default_options(), 0);
    surroundings_->left(likeness);
    return population_.strike(agent);
  }
  surroundings_->left(static_cast<Agent&>(agent));
  dead_.push_back(population_.remove(static_cast<Resident&>(agent)));
}

void System::stop(Time delay, int exit_status) {
  if (exit_status != 0) exit_status_ = exit_status;
  if (delay <= Time()) {
    is_stopped_ = true;
    return;
  }
  timers_.emplace(TimerKey(now() + delay, Alarm::stop, 0), nullptr);
  for_each_member([&](Member& agent) { signal(agent, shutting_down(delay)); });
}

bool System::is_interrupted() const {
  return clock_.is_interrupted() ||
         (options_.until != never && !clock_.is_simulated() && now() >= options_.until);
}

std::size_t System::room_for_problems(const ProblemPlace& place) const {
  return observer_->wants_every_problem() ? SIZE_MAX : problem_counts_.room_at(place);
}

void System::count_problem(const syntax::Diagnostic& shown) {
  problem_counts_.count_shown(ProblemPlace(shown));
  if (followers_ != nullptr) followers_->counted_problem(shown);
}

bool System::report(const syntax::Diagnostic& diagnostic) {
  const std::size_t room = room_for_problems(ProblemPlace(diagnostic));
  if (room == 0) {
    problem_counts_.hold_back(diagnostic, 1);
    return false;
  }
  if (room < SIZE_MAX) count_problem(diagnostic);
  if (room > 1) {
    observer_->reported(diagnostic);
  } else {
    syntax::Diagnostic last = diagnostic;
    last.notes.emplace_back("further problems in this place are not shown");
    observer_->reported(last);
  }
  return true;
}

void System::summarise_problems() {
  if (const std::optional<syntax::Diagnostic> summary = problem_counts_.take_summary())
    observer_->reported(*summary);
}

void System::commit_problems(Agent& agent, std::size_t earlier) {
  Queue<Output>& output = agent.output();
  Queue<Output> problems;
  Output* next = output.back();
  for (std::size_t size = output.size(); size > earlier; --size) {
    Output* each = std::exchange(next, output.before(*next));
    if (!each->diagnostic) continue;
    output.remove(*each);
    problems.push_front(std::unique_ptr<Output>(each));
  }
  while (!problems.empty()) commit_output(agent, *problems.pop());
}

void System::commit_output(Member& agent) {
  if (agent.is_remote) return followers_->commit_output(agent);
  for (Queue<Output>& output = static_cast<Agent&>(agent).output(); !output.empty();)
    commit_output(agent, *output.pop());
}

void System::commit_output(const Member& agent, const Output& output) {
  constexpr std::uint64_t work_of_output = 16;
  if (!output.goal_change) instant_work_ += work_of_output;
  if (output.is_bare) {
    observer_->wrote(agent.name().text(), output.line.text());
  } else if (!output.line.is_empty()) {
    observer_->printed(agent.name().text(), output.line.text());
  }
  if (output.diagnostic) {
    const bool is_shown = report(*output.diagnostic);
    if (output.repeats > 0) problem_counts_.hold_back(*output.diagnostic, output.repeats);
    if (output.is_unhandled_failure) {
      statistics_.unhandled_failures += 1 + output.repeats;
      statistics_.unexplained_failures += (is_shown ? 0 : 1) + output.repeats;
    }
  }
  if (output.goal_change) observer_->goal_changed(agent.name().text(), *output.goal_change);
  if (output.effect) output.effect();
  if (output.is_out_of_memory && !is_stopped_) end_for_want_of_memory();
}

void System::end_for_want_of_memory() {
  syntax::Diagnostic diagnostic =
      syntax::error({},
                    fmt::format("the agents hold too much memory, over {}, and no one intention "
                                "holds much of it, so the run ends",
                                describe(options_.limits, &Limits::memory)),
                    "if the program is meant to do this, raise the limit with --limit");
  std::pair<std::size_t, const Agent*> most = {0, nullptr};
  for (const Resident* agent = population_.oldest(); agent != nullptr; agent = agent->newer) {
    std::size_t count = 0;
    for (const Sequence* beliefs : agent->beliefs().sequences()) count += beliefs->size();
    if (count > most.first) most = {count, agent};
  }
  if (most.second != nullptr) {
    diagnostic.notes.push_back(fmt::format("of {} agents, {} has the most beliefs: {}",
                                           population_.size(), most.second->name().text(),
                                           most.first));
  }
  observer_->reported(diagnostic);
  stop(Time(), 1);
}

void System::end_endless_instant() {
  Member& busiest = **std::ranges::max_element(awake_, {}, [&](const Member* agent) {
    return agent->instant == instant_ ? agent->instant_work : 0;
  });
  syntax::Diagnostic diagnostic = syntax::error(
      {},
      fmt::format("agent {} keeps working at {} s, over {}, so time cannot move on",
                  busiest.name().text(), to_seconds(now()),
                  describe(options_.limits, &Limits::instant)),
      "work takes no simulated time: put a .wait in the loop, or make each reasoning cycle take "
      "time with --think-time 1ms; if the work does end, raise the limit with --limit");
  busiest.is_remote ? followers_->locate_work(diagnostic, busiest)
                    : locate_work(diagnostic, static_cast<Agent&>(busiest));
  observer_->reported(diagnostic);
  stop(Time(), 1);
}

void System::locate_work(syntax::Diagnostic& diagnostic, Agent& agent) {
  visitor_.steps_left = Agent::query_steps_per_round;
  agent.visit(visitor_, [&] {
    if (const Intention* intention = agent.find_busy_intention())
      locate(diagnostic, agent, *intention);
  });
}

void System::end_at_end_of_clock() {
  syntax::Diagnostic diagnostic = syntax::error(
      {},
      fmt::format("the run would pass the end of the clock, after {} years", years_on_the_clock),
      "times are in milliseconds; to wait for ever, use .wait(false)");
  const Member* waiter = timers_.empty() ? nullptr : timers_.begin()->second;
  if (waiter != nullptr && !waiter->is_remote) {
    const auto& agent = static_cast<const Agent&>(*waiter);
    const std::vector<Intention*> intentions = agent.intentions();
    const auto found = std::ranges::find_if(
        intentions, [](const Intention* each) { return each->wait && each->wait->timer; });
    if (found != intentions.end()) locate(diagnostic, agent, **found);
  }
  observer_->reported(diagnostic);
  stop(Time(), 1);
}

Blocked System::blocked(bool only_stuck) const {
  Blocked found;
  const auto add = [&](const Resident& agent, const Intention& intention) {
    if (++found.count <= most_blocked_shown(*observer_))
      found.first.emplace_back(agent.number, explain_blocked(agent, intention));
  };
  for (const Resident* agent = population_.oldest(); agent != nullptr; agent = agent->newer) {
    if (!only_stuck) {
      std::set<const Frame*> forks;
      for (const Intention* intention : agent->intentions()) {
        if (!repeats_fork(*intention, forks)) add(*agent, *intention);
      }
    } else if (is_stuck(*agent)) {
      add(*agent, *agent->atomic());
    }
  }
  return found;
}

void System::report_blocked(bool only_stuck) {
  Blocked all = blocked(only_stuck);
  if (followers_ != nullptr) followers_->add_blocked(all, only_stuck);
  std::ranges::stable_sort(all.first, {}, [](const auto& each) { return each.first; });
  all.first.resize(std::min(all.count, most_blocked_shown(*observer_)));
  for (const auto& [agent, diagnostic] : all.first) observer_->reported(diagnostic);
  if (all.count == all.first.size()) return;
  observer_->reported({.severity = syntax::Severity::note,
                       .message = fmt::format("{} more intentions are still blocked",
                                              all.count - all.first.size())});
}

Statistics System::statistics() const {
  Statistics total = statistics_;
  total.agents = population_.ever_created();
  for (const Thread& thread : threads_) {
    total.cycles += thread.worker.cycles;
    total.query_steps += thread.worker.query_steps;
  }
  return total;
}

std::vector<Profile::Row> System::profile() const {
  std::vector<const Profile*> profiles;
  profiles.reserve(threads_.size());
  for (const Thread& thread : threads_) profiles.push_back(&thread.profile);
  return Profile::merge(profiles);
}

}  // namespace conatus::engine
