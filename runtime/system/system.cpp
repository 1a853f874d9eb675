#include "runtime/system/system.h"

#include <absl/cleanup/cleanup.h>
#include <fmt/format.h>

namespace conatus::engine {

System::System(const Library& library, Observer& observer, EnvironmentPort& environment,
               syntax::SourceFiles& files, const SystemOptions& options)
    : library_(&library),
      options_([copy = options]() mutable {
        if (copy.monitor != nullptr) copy.threads = 1;
        return copy;
      }()),
      ports_{&observer, &environment, &no_replication_},
      clock_(options.clock, options.speed),
      programs_(library, files),
      directory_(ports_),
      workers_(options_, clock_, *memory_),
      population_(*this, programs_, ports_, options_),
      reports_(ports_),
      scheduler_(options_, ports_, clock_, population_, directory_, workers_, reports_) {
  programs_.loader().set_encoding(options.encoding);
  // These refer to code after its agents are gone.
  if (options.profile || options.monitor != nullptr) programs_.keep_all();
  counting_.reset();
}

System::~System() { counting_.emplace(*memory_); }

void System::spread(Replication& replication, Leader* leader) {
  ports_.replication = &replication;
  leader_ = leader;
  programs_.keep_all();  // Ranks name files and programs by their numbers.
}

void System::set_limits(const Limits& limits) {
  options_.limits = limits;
  workers_.configure(options_);
}

void System::set_think_time(Time time) {
  options_.think_time = time;
  workers_.configure(options_);
}

void System::set_monitor(Monitor* monitor) {
  workers_.set_monitor(std::exchange(options_.monitor, monitor), monitor);
  scheduler_.forget_change_counts();
  if (monitor != nullptr) programs_.keep_all();
}

Agent* System::add_agents(const std::vector<syntax::AgentDeclaration>& declarations,
                          syntax::Diagnostics& diagnostics) {
  const Scope scope(*this);
  std::vector<std::pair<const Program*, const AgentOptions*>> kinds;
  std::uint64_t count = 0;
  for (const syntax::AgentDeclaration& declaration : declarations) {
    const std::uint64_t first = population_.ever_created() + count + 1;
    try {
      count += declaration.count;
      // If the system is spread, most of them will take memory elsewhere.
      if (ports_.replication == &no_replication_ || count > options_.limits.agents)
        population_.require_room(count);
    } catch (const LimitError& error) {
      diagnostics.push_back(syntax::error(declaration.span, error.what(), "--limit can raise it"));
      return nullptr;
    }
    const Program* program = programs_.load(declaration.source, "", diagnostics);
    if (program != nullptr)
      kinds.emplace_back(program, &programs_.options(declaration, *program, diagnostics, first));
  }
  if (kinds.size() < declarations.size() || syntax::has_errors(diagnostics)) return nullptr;
  ports_.replication->expect(declarations);
  Member* agent = nullptr;
  auto kind = kinds.begin();
  for (const syntax::AgentDeclaration& declaration : declarations) {
    const auto [program, options] = *kind++;
    for (std::uint32_t index = 0; index < declaration.count; ++index) {
      const std::string name = declaration.name_at(index);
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
  return as_local(agent);
}

Ending System::run(std::optional<Slice> slice) {
  constexpr std::size_t usually_shown = 20;
  const Scope scope(*this);
  const absl::Cleanup finish = [this, was = std::exchange(is_running_, true)] {
    is_running_ = was;
  };
  const Ending ending = scheduler_.run(slice);
  if (options_.is_saved && scheduler_.is_under_way()) {
    if (ending == Ending::time_is_up) ports_.environment->end_instant();
    return ending;
  }
  ports_.environment->stopped();
  if (slice) return ending;
  // An instant that was broken off would give a series a point from only some of the agents.
  if (ending != Ending::interrupted) ports_.environment->end_instant();
  Blocked blocked = {
      .only_stuck = ending != Ending::finished,
      .most_shown = ports_.observer->wants_every_problem() ? SIZE_MAX : usually_shown};
  scheduler_.transport().add_blocked(blocked);
  report_blocked(std::move(blocked), *ports_.observer);
  reports_.summarise();
  return ending;
}

Statistics System::statistics() const {
  return {.agents = population_.ever_created(),
          .rounds = scheduler_.counts().rounds,
          .cycles = workers_.cycles(),
          .query_steps = workers_.query_steps(),
          .messages = scheduler_.counts().messages,
          .unhandled_failures = reports_.unhandled_failures(),
          .unexplained_failures = reports_.unexplained_failures(),
          .peak_bytes = scheduler_.counts().peak_bytes};
}

bool System::is_interrupted() const {
  if (options_.is_saved) return false;
  return clock_.is_interrupted() ||
         (options_.until != never && !clock_.is_simulated() && now() >= options_.until);
}

Member& System::create_member(std::string_view name, const Program& program,
                              const AgentOptions& options, bool stays_here) {
  Member& member =
      population_.create(name, program, options, stays_here, scheduler_.counts().rounds == 0);
  scheduler_.wake(member);
  return member;
}

Agent& System::create_agent(std::string_view name, const Program& program,
                            const AgentOptions& options) {
  if (leader_ != nullptr) return leader_->create_agent(name, program);
  return static_cast<Agent&>(create_member(name, program, options, true));
}

const Program* System::load(const syntax::LoadRequest& request, const std::string& into_namespace) {
  if (leader_ != nullptr) return leader_->load(request, into_namespace);
  // If only this action's own turn has come since the last load, no plan can know of an edit.
  const std::uint64_t event = scheduler_.counts().outside_events;
  if (event != std::exchange(last_load_at_, event) + 1) programs_.expire_checks();
  if (const Program* program = programs_.just_checked(request, into_namespace)) return program;
  // Loading takes long in any case, and a frame's limits would refuse an ordinary file.
  const Limits wider = outside_frames(options_.limits);
  std::optional<meter::Scope> unpaid;
  if (options_.clock == ClockKind::game) unpaid.emplace(wider);
  syntax::Diagnostics diagnostics;
  const Program* program = programs_.load_current(request, into_namespace, diagnostics);
  ports_.replication->loaded(request, into_namespace);
  for (const syntax::Diagnostic& each : diagnostics) reports_.report(each);
  return program;
}

void System::note_source_written() {
  programs_.forget_requests();
  ports_.replication->wrote_source();
}

}  // namespace conatus::engine
