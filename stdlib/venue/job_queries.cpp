#include "stdlib/venue/job_queries.h"

#include <algorithm>

#include "stdlib/venue/venue.h"

namespace conatus::world {
namespace {

Value names_of(const std::vector<Actor*>& actors) {
  std::vector<Value> names;
  names.reserve(actors.size());
  for (const Actor* each : actors) names.push_back(each->term());
  return names;
}

AnswerList<Value> startable_steps(const Context& caller) {
  const Venue& venue = Venue::of(caller);
  std::vector<const Step*> steps;
  for (const auto& [number, queue] : venue.board().ready) {
    if (!venue.availability().may_start(*queue.begin()->second->type)) continue;
    for (const auto& [rank, step] : queue) {
      caller.count_steps(50);
      const bool is_open = step->owner == nullptr || step->owner->name() == caller.agent();
      if (is_open && venue.availability().option_for(*step, nullptr)) steps.push_back(step);
    }
  }
  std::ranges::sort(steps, {}, &Step::rank);
  AnswerList<Value> terms;
  for (const Step* step : steps) terms.push_back(step->term);
  return terms;
}

std::optional<Value> nearest_site(const Context& caller, const Value& term) {
  const Venue& venue = Venue::of(caller);
  const Step* step = venue.board().find_step(term);
  if (step == nullptr) return std::nullopt;
  const std::optional<Availability::Option> option =
      venue.availability().option_for(*step, &venue.scene().actor_named(caller.agent()));
  if (!option) return std::nullopt;
  return option->site != nullptr ? option->site->term : Value(Atom{"here"});
}

std::optional<Value> candidates(const Context& caller, const Value& term, View site,
                                const std::vector<Value>& names) {
  const Venue& venue = Venue::of(caller);
  const Step* step = venue.board().find_step(term);
  if (step == nullptr || names.size() >= step->type->crew.size()) return std::nullopt;
  std::vector<Actor*> chosen;
  chosen.reserve(names.size());
  for (const Value& name : names) chosen.push_back(&venue.scene().actor(name));
  const bool has_site = step->type->at.kind != Site::Kind::none;
  const Thing* place = has_site ? &venue.scene().thing(site) : nullptr;
  return names_of(venue.availability().candidates(*step, place, chosen,
                                                  venue.scene().actor_named(caller.agent())));
}

}  // namespace

void install_job_queries(Library& library) {
  library.action(
      "world.job(+Job, ?Priority, ?Arrival, ?Due)",
      [](const Context& caller,
         const Value& term) -> std::optional<std::tuple<double, double, double>> {
        const Job* job = Venue::of(caller).board().find_job(term);
        if (job == nullptr) return std::nullopt;
        return std::tuple(job->priority, job->arrived, job->due);
      },
      R"(
      Describes a Job. Arrival is the second at which it came. It is late after the second Due,
      which may be infinite. It fails once the job is over.
      > world::post(repair, Job); world.job(Job, _, _, Due);
      > .print(Due); .stopMAS
      900)",
      Touches::reads);
  library.action(
      "world.step(+Step, ?Stage, ?Crew)",
      [](const Context& caller, const Value& term) -> std::optional<std::pair<Value, Value>> {
        const Step* step = Venue::of(caller).board().find_step(term);
        if (step == nullptr) return std::nullopt;
        return std::pair(step->stage_term(), names_of(step->crew));
      },
      R"(
      Says how far Step has got, and who is in its Crew. Step is `step(Job, Name)`. It fails once
      the job is over.
      - Stage is `later`, `ready`, `assigned`, `running` or `done`.
      > world::post(repair, Job); world.step(step(Job, take_in), Stage, _);
      > .print(Stage); .stopMAS
      ready)",
      Touches::reads);
  library.action(
      "world.needs(+Step, ?Skills, ?Seconds)",
      [](const Context& caller, const Value& term) -> std::optional<std::pair<Value, double>> {
        const Step* step = Venue::of(caller).board().find_step(term);
        if (step == nullptr) return std::nullopt;
        return std::pair(step->type->skills(), step->type->time.mean());
      },
      R"(
      Says what Step needs. Skills lists a skill for each worker in its crew, and Seconds is the
      mean time that it takes.
      > world::post(repair, Job); world.needs(step(Job, take_in), Skills, Seconds);
      > .print(Skills, Seconds); .stopMAS
      [any]60)",
      Touches::reads);
  library.action("world.startable(?Step)", startable_steps, R"(
      Gives each Step that is ready, and that the workers who are waiting for work could start now.
      The highest priority comes first, and then the earliest job.
      > world::post(repair, _); world::claim(_); world.startable(step(_, Name));
      > .print(Name); .stopMAS
      take_in)",
                 Touches::reads);
  library.action("world.site(+Step, ?Site)", nearest_site, R"(
      Finds the nearest Site, by route, at which Step could start now. It is `here` if the step
      needs no site.
      - The route starts at the job's last site. If there is none, it starts at the job's client, or
        else at this agent.
      > world::post(repair, _); world::claim(Step); world.site(Step, Site);
      > .print(Site); .stopMAS
      counter)",
                 Touches::reads);
  library.action("world.candidates(+Step, +Site, +Chosen, ?Workers)", candidates, R"(
      Workers lists those who could be the next to join the crew for Step at Site. Chosen lists the
      crew so far. It fails if the crew is complete.
      - They are the four nearest workers, by route, who are waiting for work. If the step has no
        site, they are this agent and those who have waited longest.
      > world::post(repair, _); world::claim(Step); world.candidates(Step, counter, [], All);
      > .print(All); .stopMAS
      [bob])",
                 Touches::reads);
}

}  // namespace conatus::world
