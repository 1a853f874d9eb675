// From a step that is ready to one that has a crew.
#include <algorithm>

#include "stdlib/jobs/crews.h"
#include "stdlib/world/space.h"

namespace conatus::world {

Step& Crews::step_named(const Value& term) const {
  Step* found = parts_.board->find_step(term);
  require(found != nullptr, term.is("step", 2) ? "stale" : "not_a_step", term);
  return *found;
}

void Crews::update(Actor& worker) {
  parts_.availability->update(worker, owned_.contains(worker.body->number));
}

void Crews::disown(Actor& worker) {
  const auto owned = owned_.extract(worker.body->number);
  if (!owned) return;
  owned.mapped()->owner = nullptr;
  senses_->hide_from(worker.name(), "offered");
  update(worker);
}

void Crews::claim(const Attempt& attempt) {
  Actor& worker = *attempt.actor;
  parts_.claims->add(attempt);
  if (parts_.board->types.empty()) return;
  parts_.metrics->count_worker(worker);
  // It has decided nothing, and would be offered the same step for ever.
  if (const auto owned = owned_.find(worker.body->number); owned != owned_.end())
    parts_.jobs->defer(*owned->second);
  disown(worker);
  if (worker.assignment != nullptr) parts_.claims->grant(worker, worker.assignment->term);
}

bool Crews::offer_step() {
  Step* first = nullptr;
  Actor* taker = nullptr;
  for (const auto& [number, queue] : parts_.board->ready) {
    const StepType& type = *queue.begin()->second->type;
    if ((first != nullptr && first->rank() < queue.begin()->first) ||
        !parts_.availability->may_start(type))
      continue;
    for (const auto& [rank, step] : queue) {
      if (first != nullptr && first->rank() < rank) break;
      if (step->owner != nullptr) continue;
      const std::optional<Availability::Option> option =
          parts_.availability->option_for(*step, nullptr);
      if (!option) continue;
      const auto member = std::ranges::find_if(
          option->crew, [&](const Actor* each) { return !owned_.contains(each->body->number); });
      if (member == option->crew.end()) break;
      first = step;
      taker = *member;
      break;
    }
  }
  if (first == nullptr) return false;
  first->owner = taker;
  owned_.emplace(taker->body->number, first);
  senses_->show_to(taker->name(), "offered", literal("offered", first->term));
  if (parts_.claims->grant(*taker, first->term)) {
    update(*taker);
    return true;
  }
  disown(*taker);
  return offer_step();
}

void Crews::record_shortages() {
  if (!world_->is_traced()) return;
  std::map<std::size_t, Value> found;
  for (const auto& [number, queue] : parts_.board->ready) {
    const Step& step = *queue.begin()->second;
    if (const std::vector<Value> missing = parts_.availability->missing_stock(*step.type);
        !missing.empty())
      found.emplace(number, literal("out_of_stock", step.job->term[1], step.term[1], missing));
  }
  const auto record_those_not_in = [&](const auto& facts, const auto& others, bool holds) {
    for (const auto& [number, fact] : facts) {
      if (!others.contains(number) || others.at(number) != fact) senses_->record(fact, holds);
    }
  };
  record_those_not_in(shortages_, found, false);
  record_those_not_in(found, shortages_, true);
  shortages_ = std::move(found);
}

std::vector<Actor*> Crews::read_crew(const Step& step, const Value& names) const {
  const std::vector<std::string>& skills = step.type->crew;
  require(names.kind() == Value::Kind::list && names.size() == skills.size(), "crew_size",
          skills.size());
  std::vector<Actor*> crew;
  for (const Value& name : names.items()) {
    Actor& worker = present_actor(name);
    require(!worker.is_off_shift, "absent", name);
    require(worker.assignment == nullptr && std::ranges::count(crew, &worker) == 0, "taken", name);
    require(worker.has_skill(skills[crew.size()]), "unskilled", name, Atom{skills[crew.size()]});
    crew.push_back(&worker);
  }
  return crew;
}

Thing* Crews::read_site(const Step& step, const Value& name) const {
  if (step.type->at.kind == Site::Kind::none) {
    require(name.is("here", 0), "not_its_site", name);
    return nullptr;
  }
  Thing& site = object(name);
  require(parts_.availability->is_site_of(step, site), "not_its_site", name);
  require(site.resource == nullptr || site.resource->is_free(), "taken", name);
  require(site.actor == nullptr || site.actor->is_present, "absent", name);
  return &site;
}

// assign(Step, Crew, Site)
void Crews::assign(const Attempt& attempt) {
  Step& step = step_named(attempt[0]);
  require(
      step.stage == Step::Stage::ready && (step.owner == nullptr || step.owner == attempt.actor),
      "taken", step.term);
  const std::vector<Actor*> crew = read_crew(step, attempt[1]);
  Thing* site = read_site(step, attempt[2]);
  for (const Actor* worker : crew)
    require(site == nullptr || can_get_to(*scene_, scene_->position(*worker->body), *site),
            "no_route", attempt[2]);
  const std::optional<std::vector<Thing*>> inputs =
      parts_.availability->inputs_for(step, scene_->position(*crew.front()->body));
  if (!inputs) throw Refusal{literal("no_stock", step.term)};

  disown(*attempt.actor);
  step.crew = crew;
  step.site = site;
  step.inputs = *inputs;
  step.assigned = scene_->now();
  step.attempt = ++last_attempt_;
  staffed_.emplace(step.rank(), &step);
  if (site != nullptr) hold(*site, &step);
  senses_->record(literal("crew", step.term, attempt[1], attempt[2]));
  parts_.jobs->set_stage(step, Step::Stage::assigned);
  for (std::size_t index = 0; Thing * input : step.inputs) {
    input->step = &step;
    senses_->show_to(crew[index++ % crew.size()]->name(), "to_bring " + input->name,
                     literal("to_bring", input->term));
  }
  for (Actor* worker : crew) {
    disown(*worker);
    worker->assignment = &step;
    parts_.metrics->count_worker(*worker);
    senses_->show_to(worker->name(), "assigned", literal("assigned", step.term, attempt[2]));
    parts_.claims->grant(*worker, step.term);
  }
  attempt.done.succeed();
}

void Crews::hold(Thing& site, Step* step) const {
  if (site.resource == nullptr) return;
  site.step = step;
  site.resource->step_leader = step != nullptr ? step->crew.front() : nullptr;
  parts_.resources->show(*site.resource);
}

// defer(Step) puts off one that it has been offered, or that it cannot get on with.
void Crews::defer(const Attempt& attempt) {
  Step* step = parts_.board->find_step(attempt[0]);
  if (step != nullptr && step == attempt.actor->assignment) release(*step);
  if (const auto owned = owned_.find(attempt.actor->body->number); owned != owned_.end())
    parts_.jobs->defer(*owned->second);
  disown(*attempt.actor);
  if (step != nullptr && step->stage == Step::Stage::ready && step->owner == nullptr)
    parts_.jobs->defer(*step);
  attempt.done.succeed();
}

}  // namespace conatus::world
