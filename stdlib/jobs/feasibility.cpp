#include "stdlib/jobs/feasibility.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "stdlib/jobs/matching.h"
#include "stdlib/world/fields.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

bool is_on_shift(const Actor& actor, double time) {
  const std::vector<Value>& shifts = actor.body->property("shift")->items();
  return shifts.empty() || std::ranges::any_of(shifts, [&](const Value& shift) {
           return shift[0].number() <= time && time < shift[1].number();
         });
}

bool can_form(const std::vector<std::string>& skills, const std::vector<Actor*>& actors,
              std::optional<double> time) {
  std::vector<Actor*> able;
  for (const std::string& skill : skills) {
    std::size_t wanted = skills.size();
    for (auto each = actors.begin(); each != actors.end() && wanted > 0; ++each) {
      if (!(*each)->has_skill(skill) || (time && !is_on_shift(**each, *time))) continue;
      --wanted;
      if (std::ranges::count(able, *each) == 0) able.push_back(*each);
    }
  }
  return !match_crew(skills, able).empty();
}

// If they are ever all there, they are when the last of them comes.
bool can_ever_meet(const std::vector<std::string>& skills, const std::vector<Actor*>& actors) {
  if (can_form(skills, actors, 0)) return true;
  std::set<double> starts;
  for (const Actor* actor : actors) {
    for (const Value& shift : actor->body->property("shift")->items())
      starts.insert(shift[0].number());
  }
  return std::ranges::any_of(starts, [&](double time) { return can_form(skills, actors, time); });
}

void check_skills(const StepType& step, const std::vector<Actor*>& actors,
                  const data::Field& table) {
  const data::Field* given = one_of(table, {"skill", "crew"});
  const data::Field& place = given != nullptr ? *given : table;
  for (const std::string& skill : step.crew) {
    if (std::ranges::any_of(actors, [&](const Actor* each) { return each->has_skill(skill); }))
      continue;
    if (actors.empty()) place.refuse(fmt::format("there is no actor to do {}", step.name));
    std::set<std::string> known;
    for (const Actor* actor : actors) {
      for (const Value& each : actor->skills()) known.insert(each.text());
    }
    place.refuse(fmt::format("no actor has the skill {}; {}{}", skill,
                             known.empty() ? "give its class skills = [...]" : "there are ",
                             fmt::join(known, ", ")));
  }
  if (!can_form(step.crew, actors, std::nullopt))
    place.refuse(
        fmt::format("the crew of {} can never form: it needs {} different actors, one with "
                    "each skill",
                    step.name, step.crew.size()));
  if (!can_ever_meet(step.crew, actors))
    place.refuse(
        fmt::format("the crew of {} can never form: their shifts never all overlap", step.name));
}

}  // namespace

std::vector<Neighbourhood> neighbourhoods_of(Scene& scene) {
  std::vector<Neighbourhood> all;
  for (Actor& actor : scene.actors) {
    if (!actor.has_position) continue;
    const auto own = std::ranges::find_if(all, [&](const Neighbourhood& each) {
      return can_get_to(scene, each.anywhere, *actor.body);
    });
    (own != all.end() ? *own : all.emplace_back(Neighbourhood{actor.body->position}))
        .actors.push_back(&actor);
  }
  return all;
}

std::vector<Thing*> Feasibility::sites_of(const JobType& job, const StepType& step) const {
  std::vector<Thing*> sites;
  const auto add = [&](const Site& site) {
    if (site.kind == Site::Kind::object) sites.push_back(scene_->named(site.name));
    if (site.kind == Site::Kind::any_of_class)
      std::ranges::copy(scene_->instances(site.name), std::back_inserter(sites));
  };
  add(step.at);
  for (const ArrivalPlan& plan : board_->arrivals) {
    if (step.at.kind == Site::Kind::client && plan.job == &job) add(plan.client);
  }
  std::erase_if(sites, [](const Thing* each) { return each->actor && !each->actor->has_position; });
  return sites;
}

void Feasibility::check_stock(const StepType& step, const data::Field& table) const {
  for (const StepType::Input& input : step.takes) {
    const auto makes_it = [&](const auto& type) {
      return std::ranges::any_of(type.second.steps, [&](const StepType& other) {
        return &other != &step && std::ranges::any_of(other.makes, [&](const Class* made) {
          return made->is_a(input.kind->name);
        });
      });
    };
    if (!input.is_own && scene_->instances(input.kind->name).empty() &&
        std::ranges::none_of(board_->types, makes_it))
      table["take"].refuse(
          fmt::format("no step makes {}, and there is none among the objects", input.kind->name));
  }
}

void Feasibility::check(const JobType& job, std::size_t index, const data::Field& table) {
  const StepType& step = job.steps[index];
  std::vector<Actor*> actors;
  actors.reserve(scene_->actors.size());
  for (Actor& actor : scene_->actors) actors.push_back(&actor);
  check_skills(step, actors, table);
  check_stock(step, table);
  const std::vector<Thing*> sites = sites_of(job, step);
  // One that comes in from outside may do so anywhere.
  std::erase_if(actors, [](const Actor* each) { return each->has_position; });
  if (sites.empty() || scene_->plan().is_empty()) return;
  if (neighbourhoods_.empty()) neighbourhoods_ = neighbourhoods_of(*scene_);
  const auto can_be_staffed = [&](const Thing* site) {
    std::vector<Actor*> near = actors;
    for (const Neighbourhood& each : neighbourhoods_) {
      if (can_get_to(*scene_, each.anywhere, *site))
        std::ranges::copy(each.actors, std::back_inserter(near));
    }
    return can_ever_meet(step.crew, near);
  };
  // A job may come for any client, but a step needs only one of its class.
  const bool needs_all = step.at.kind == Site::Kind::client;
  const auto lost = needs_all ? std::ranges::find_if_not(sites, can_be_staffed) : sites.begin();
  if (needs_all ? lost != sites.end() : std::ranges::none_of(sites, can_be_staffed))
    table["at"].refuse(
        fmt::format("those who could do {} have no way to get to {}", step.name, (*lost)->name));
}

}  // namespace conatus::world
