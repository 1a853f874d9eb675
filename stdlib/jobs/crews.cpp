// From a step that has a crew to one that is done.
#include "stdlib/jobs/crews.h"

#include <algorithm>
#include <ranges>

#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {

Crews::Crews(const Rules& rules, const Parts& parts) : Rules(rules), parts_(parts) {
  events_->declare("step_done", this, &Crews::on_step_done);
  events_->declare("step_abandoned", this, &Crews::on_step_abandoned);
}

Step* Crews::step_of(const Value& event) const {
  Step* found = parts_.board->find_step(event[0]);
  return found != nullptr && event[1] == found->attempt ? found : nullptr;
}

void Crews::on_step_done(const Value& event) {
  if (Step* step = step_of(event)) finish(*step);
}

void Crews::on_step_abandoned(const Value& event) {
  if (Step* step = step_of(event)) release(*step);
}

// perform(Step) waits for the rest of the crew, and then takes the step's time.
void Crews::perform(const Attempt& attempt) {
  Actor& worker = *attempt.actor;
  Step& step = step_named(attempt[0]);
  parts_.activities->require_free(worker);
  require(worker.assignment == &step, "not_in_crew", step.term);
  const auto is_at_site = [&](Point point) {
    if (step.site == nullptr) return true;
    const Destination place = destination_of(*scene_, *step.site);
    return scene_->routes->is_within(point, place, crew_reach(*scene_, step, place));
  };
  if (!is_at_site(scene_->position(*worker.body)))
    throw Refusal{literal("too_far", step.site->term)};
  for (std::size_t index = 0; const Thing* input : step.inputs) {
    const bool is_here = input->container == worker.body ||
                         (input->container == nullptr && is_at_site(input->position));
    require(step.crew[index++ % step.crew.size()] != &worker || is_here, "not_brought",
            input->term);
  }
  const Value abandoned = literal("step_abandoned", step.term, step.attempt);
  parts_.activities->begin(worker, {.name = "wait",
                                    .done = attempt.done,
                                    .lasts = INFINITY,
                                    .on_abandon = abandoned,
                                    .is_work = step.crew.size() > 1,
                                    .is_shared = true});
  if (++step.arrived == step.crew.size()) begin(step);
}

void Crews::begin(Step& step) {
  step.began = scene_->now();
  if (!step.job->began) step.job->began = step.began;
  parts_.jobs->set_stage(step, Step::Stage::running);
  const Value done = literal("step_done", step.term, step.attempt);
  const Value abandoned = literal("step_abandoned", step.term, step.attempt);
  for (Actor* worker : step.crew) {
    parts_.activities->go_on_as(*worker, {.name = step.type->name,
                                          .done = worker->activity->done,
                                          .lasts = step.seconds,
                                          .on_end = done,
                                          .on_abandon = abandoned,
                                          .is_work = true,
                                          .is_shared = true});
  }
}

// It is called for the first of the crew. The others' time is up in the same instant.
void Crews::finish(Step& step) {
  Thing* site = step.site;
  const Actor& maker = *step.crew.front();
  const std::vector<Thing*> inputs = step.inputs;
  let_crew_go(step);
  for (Thing* input : inputs) {
    std::erase(step.job->products, input);
    parts_.products->use_up(*input);
    parts_.availability->update(*input);
  }
  parts_.jobs->finish(step, site, maker);
}

void Crews::release(Step& step) {
  if (step.stage == Step::Stage::running && step.type->is_resumable)
    step.seconds = std::max(0.0, step.seconds - (scene_->now() - step.began));
  const std::vector<Actor*> crew = step.crew;
  for (Thing* input : step.inputs) {
    if (input->container != nullptr && input->container->actor != nullptr)
      parts_.products->drop(*input);
  }
  let_crew_go(step);
  for (Actor* worker : crew) {
    if (worker->activity && worker->activity->is_shared)
      parts_.activities->abandon_activity(*worker);
  }
  parts_.jobs->set_stage(step, Step::Stage::ready);
}

void Crews::let_crew_go(Step& step) {
  parts_.metrics->count_crew(step);
  staffed_.erase(step.rank());
  for (Actor* worker : step.crew) {
    worker->assignment = nullptr;
    senses_->hide_from(worker->name(), "assigned");
    for (const Thing* input : step.inputs)
      senses_->hide_from(worker->name(), "to_bring " + input->name);
  }
  for (Thing* input : std::exchange(step.inputs, {})) input->step = nullptr;
  if (Thing* site = std::exchange(step.site, nullptr)) hold(*site, nullptr);
  step.crew.clear();
  step.arrived = 0;
  step.attempt = 0;
}

// interrupt(Step) takes it from its crew.
void Crews::interrupt(const Attempt& attempt) {
  Step& step = step_named(attempt[0]);
  require(!step.crew.empty(), "no_crew", step.term);
  release(step);
  attempt.done.succeed();
}

void Crews::cancel(const Value& job) {
  Job* found = parts_.board->find_job(job);
  require(found != nullptr, job.is("job", 3) ? "stale" : "not_a_job", job);
  cancel(*found);
}

void Crews::cancel(Job& job) {
  for (Step& step : job.steps) {
    if (step.owner != nullptr) disown(*step.owner);
    if (!step.crew.empty()) release(step);
  }
  parts_.jobs->cancel(job);
}

void Crews::dismiss(Actor& actor) {
  disown(actor);
  if (actor.assignment != nullptr) release(*actor.assignment);
  if (actor.is_present) disturb(*actor.body, true);
}

void Crews::disturb(Thing& thing, bool is_removed) {
  std::vector<Step*> steps;
  if (thing.step != nullptr) {
    steps = {thing.step};
  } else if (!thing.kind->is_a("product")) {
    std::ranges::copy_if(staffed_ | std::views::values, std::back_inserter(steps),
                         [&](const Step* step) { return step->site == &thing; });
  }
  for (Step* step : steps) release(*step);
  if (!is_removed) return;
  // A job ends with its client, if some step is still to be done there.
  const auto is_at_client = [](const Step& step) {
    return step.stage != Step::Stage::done && step.type->at.kind == Site::Kind::client;
  };
  for (auto [each, last] = parts_.board->by_client.equal_range(&thing); each != last;) {
    Job& job = parts_.board->jobs.at((each++)->second);
    if (std::ranges::any_of(job.steps, is_at_client)) cancel(job);
  }
}

double crew_reach(const Scene& scene, const Step& step, const Destination& site) {
  return step.crew.size() > 1 && scene.has_avoidance()
             ? std::max(site.enough, scene.settings.talking_distance)
             : site.enough;
}

void Crews::archive(SceneArchive& state) {
  const auto archive_step = [&](Step*& step) { parts_.board->archive(state, step); };
  state.each_entry(owned_, archive_step);
  state.each_entry(staffed_, archive_step);
  state(shortages_, last_attempt_);
}

void Crews::record_present() {
  for (const auto& [rank, step] : staffed_) {
    std::vector<Value> names;
    std::ranges::transform(step->crew, std::back_inserter(names), &Actor::term);
    senses_->record(literal("crew", step->term, names,
                            step->site != nullptr ? step->site->term : Value(Atom{"here"})));
  }
  for (const auto& [number, fact] : shortages_) senses_->record(fact);
}

}  // namespace conatus::world
