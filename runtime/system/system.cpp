// A system's agents, and what it reports. rounds.cpp runs it.
#include "runtime/system/system.h"

#include <fmt/format.h>

#include "runtime/agent/explain.h"

namespace conatus::engine {
namespace {

constexpr int most_problems_in_one_place = 3;
constexpr int most_problems = 100;

Term shutting_down(Time delay) {
  return make_structure(known("jag_shutting_down"), Term(to_milliseconds(delay)));
}

}  // namespace

System::System(const Library& library, Observer& observer, Surroundings& surroundings,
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
    thread.worker.nested_limit = options.nested_limit;
  }
  visitor_.nested_limit = options.nested_limit;
  if (options.monitor != nullptr) options_.threads = 1;
}

System::~System() {
  // An interrupted query may still point into an agent's frames.
  for (Thread& thread : threads_) thread.worker.query.reset();
}

Agent* System::add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                          syntax::Diagnostics& diagnostics) {
  std::vector<std::pair<const Program*, const AgentOptions*>> kinds;
  for (const syntax::AgentDeclaration& declaration : declarations) {
    const Program* program = programs_.load(declaration.source, "", diagnostics);
    if (program != nullptr)
      kinds.emplace_back(program, &programs_.options(declaration, *program, diagnostics));
  }
  if (kinds.size() < declarations.size() || syntax::has_errors(diagnostics)) return nullptr;
  Agent* agent = nullptr;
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
      agent = &create_agent(name, *program, *options);
      if (agent->name().is(lasting)) continue;
      diagnostics.push_back(syntax::warning(
          declaration.span, fmt::format("there is already an agent named {}, so this one is {}",
                                        name, agent->name().text())));
    }
  }
  return agent;
}

void System::visit(Agent& agent, absl::FunctionRef<void()> work) {
  auto& resident = static_cast<Resident&>(agent);
  // In a paused round it may have had its turn, and gone to sleep.
  if (resident.status == Agent::Status::asleep) resident.status = Agent::Status::busy;
  schedule(resident);
  if (visitor_.nesting == 0) visitor_.steps_left = 0;
  resident.visit(visitor_, work);
}

void System::call_after(Time delay, std::function<void()> work) {
  timers_.emplace(TimerKey(now() + delay, Alarm::call, ++last_call_), nullptr);
  calls_.emplace(last_call_, std::move(work));
}

const Program* System::load(const syntax::LoadRequest& request, const std::string& into_namespace) {
  syntax::Diagnostics diagnostics;
  const Program* program = programs_.load(request, into_namespace, diagnostics);
  for (const syntax::Diagnostic& each : diagnostics) report(each);
  return program;
}

Agent& System::create_agent(std::string_view name, const Program& program,
                            const AgentOptions& options) {
  Term unique = population_.free_name(name);
  // The number keeps an agent from repeating the draws of an earlier one of the same name.
  const std::uint64_t birth = statistics_.rounds == 0 ? 0 : population_.ever_created();
  const std::uint64_t seed = scramble(scramble(options_.seed + birth) ^ stable_hash(unique.text()));
  Resident& agent =
      population_.add(std::make_unique<Resident>(*this, std::move(unique), program, options, seed));
  if (options_.reports_goals) agent.plans().watch_goals();
  schedule(agent);
  surroundings_->joined(agent);
  return agent;
}

void System::kill_agent(Agent& agent, Time delay) {
  auto& resident = static_cast<Resident&>(agent);
  if (resident.is_dead) return;
  if (delay > Time(0)) {
    resident.signal(shutting_down(delay));
    schedule(resident);
    const TimerKey key = {now() + delay, Alarm::kill, resident.number};
    timers_.emplace(key, &resident);
    death_timers_.emplace(&resident, key);
    return;
  }
  resident.is_dead = true;
  timers_.erase({resident.timer, Alarm::wake, resident.number});
  while (const auto entry = death_timers_.extract(&resident)) timers_.erase(entry.mapped());
  directory_.forget(resident.name());
  surroundings_->left(resident);
  dead_.push_back(population_.remove(resident));
}

void System::stop(Time delay, int exit_status) {
  if (exit_status != 0) exit_status_ = exit_status;
  if (delay <= Time(0)) {
    is_stopped_ = true;
    return;
  }
  timers_.emplace(TimerKey(now() + delay, Alarm::stop, 0), nullptr);
  for (Resident* agent = population_.oldest(); agent != nullptr; agent = agent->newer) {
    agent->signal(shutting_down(delay));
    schedule(*agent);
  }
}

bool System::is_interrupted() const {
  return clock_.is_interrupted() ||
         (options_.until != never && !clock_.is_simulated() && now() >= options_.until);
}

bool System::wants_problem(const syntax::Span& place) const {
  const auto found = problems_by_place_.find({place.file, place.begin});
  return problems_ < most_problems &&
         (found == problems_by_place_.end() || found->second < most_problems_in_one_place);
}

void System::report(const syntax::Diagnostic& diagnostic) {
  if (!wants_problem(diagnostic.span)) return;
  ++problems_;
  ++problems_by_place_[{diagnostic.span.file, diagnostic.span.begin}];
  if (wants_problem(diagnostic.span)) return observer_->reported(diagnostic);
  syntax::Diagnostic last = diagnostic;
  last.notes.emplace_back(problems_ < most_problems ? "further problems in this place are not shown"
                                                    : "further problems are not shown");
  observer_->reported(last);
}

void System::commit_output(Agent& agent) {
  while (!agent.output().empty()) {
    const std::unique_ptr<Output> output = agent.output().pop();
    if (output->is_bare) {
      observer_->wrote(agent.name().text(), output->line.text());
    } else if (!output->line.is_empty()) {
      observer_->printed(agent.name().text(), output->line.text());
    }
    if (output->is_unhandled_failure) {
      ++statistics_.unhandled_failures;
      if (!output->diagnostic || !wants_problem(output->diagnostic->span))
        ++statistics_.unexplained_failures;
    }
    if (output->diagnostic) report(*output->diagnostic);
    if (output->goal_change) observer_->goal_changed(agent.name().text(), *output->goal_change);
    if (output->effect) output->effect();
  }
}

void System::report_blocked() {
  constexpr std::size_t most_shown = 20;
  std::size_t count = 0;
  for (const Resident* agent = population_.oldest(); agent != nullptr; agent = agent->newer) {
    for (const Intention* intention : agent->intentions()) {
      if (++count <= most_shown) observer_->reported(explain_blocked(*agent, *intention));
    }
  }
  if (count <= most_shown) return;
  observer_->reported(
      {.severity = syntax::Severity::note,
       .message = fmt::format("{} more intentions are still blocked", count - most_shown)});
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
