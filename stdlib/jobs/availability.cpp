#include "stdlib/jobs/availability.h"

#include <algorithm>
#include <ranges>

#include "stdlib/jobs/matching.h"
#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {
namespace {

bool is_in_stock(const Thing& product) {
  return product.job == nullptr && product.step == nullptr &&
         (product.container == nullptr || product.container->actor == nullptr);
}

}  // namespace

void Availability::index_sites() {
  for (const auto& [name, type] : board_->types) {
    for (const StepType& step : type.steps) {
      for (const std::string& skill : step.crew) pools_.try_emplace(skill);
      if (step.at.kind == Site::Kind::any_of_class) sites_.try_emplace(step.at.name);
    }
  }
  for (const Thing& thing : scene_->things) update(thing);
}

void Availability::update(const Actor& worker, bool owns_step) {
  const bool waits = owns_step || claims_->has_any(worker);
  const auto [entry, is_new] = waiting_.try_emplace(&worker, Waiting{++last_wait_});
  entry->second.owns_step = owns_step;
  const std::uint64_t since = entry->second.since;
  if (!waits) waiting_.erase(entry);
  if (waits != is_new) return;
  for (auto& [skill, pool] : pools_) {
    if (!worker.has_skill(skill)) continue;
    if (waits) {
      pool.by_waiting_time.emplace(since, worker.body->actor);
      pool.by_place.put(worker.body->number, scene_->position(*worker.body));
    } else {
      pool.by_waiting_time.erase(since);
      pool.by_place.remove(worker.body->number);
    }
  }
}

void Availability::update(const Thing& thing) {
  for (const Class* kind : thing.kind->lineage) {
    const auto found = sites_.find(kind->name);
    if (found == sites_.end()) continue;
    scene_->named(thing.name) == &thing&& is_free(thing)
        ? found->second.put(thing.number, scene_->position(thing))
        : found->second.remove(thing.number);
  }
}

bool Availability::is_free(const Thing& site) {
  return (site.actor == nullptr || site.actor->is_present) &&
         (site.resource == nullptr || site.resource->is_free());
}

bool Availability::is_free(const Actor& worker, const Value& work) const {
  return worker.is_present && !worker.is_off_shift && worker.assignment == nullptr &&
         worker.chat_partner == nullptr &&
         (waiting_.at(&worker).owns_step || claims_->would_take(worker, work));
}

void Availability::gather(const std::string& skill, const Value& work, const Thing* site,
                          std::size_t count, std::vector<Actor*>& found) const {
  const Pool& pool = pools_.at(skill);
  const auto is_enough_with = [&](Actor* worker) {
    if (std::ranges::count(found, worker) > 0 || !is_free(*worker, work) ||
        (site != nullptr && !can_get_to(*scene_, scene_->position(*worker->body), *site)))
      return false;
    found.push_back(worker);
    return --count == 0;
  };
  if (site == nullptr) {
    static_cast<void>(
        std::ranges::any_of(pool.by_waiting_time | std::views::values, is_enough_with));
  } else {
    pool.by_place.search_from(scene_->position(*site), [&](std::size_t number) {
      return is_enough_with(scene_->things[number].actor);
    });
  }
}

// As many for each place as there are places are enough to find a crew, if there is one.
std::vector<Actor*> Availability::crew_for(std::span<const std::string> skills, const Value& work,
                                           const Thing* site, std::vector<Actor*> taken) const {
  const auto first = std::ssize(taken);
  for (const std::string& skill : skills) gather(skill, work, site, skills.size(), taken);
  taken.erase(taken.begin(), taken.begin() + first);
  return match_crew(skills, taken);
}

bool Availability::may_start(const StepType& type) const {
  if (type.at.kind == Site::Kind::any_of_class && sites_.at(type.at.name).empty()) return false;
  if (type.at.kind == Site::Kind::object) {
    const Thing* site = scene_->named(type.at.name);
    if (site == nullptr || !is_free(*site)) return false;
  }
  const auto is_there = [&](const StepType::Input& input) {
    return input.is_own ||
           std::ranges::any_of(scene_->instances(input.kind->name),
                               [](const Thing* each) { return is_in_stock(*each); });
  };
  return !crew_for(type.crew, type.pattern, nullptr, {}).empty() &&
         std::ranges::all_of(type.takes, is_there);
}

std::optional<Availability::Option> Availability::option_at(const Step& step, Thing* site) const {
  std::vector<Actor*> crew = crew_for(step.type->crew, step.term, site, {});
  if (crew.empty() || !inputs_for(step, scene_->position(*crew.front()->body))) return std::nullopt;
  return Option{site, std::move(crew)};
}

std::optional<Point> Availability::origin_of(const Step& step, const Actor* worker) const {
  const Job& job = *step.job;
  if (job.place) return job.place;
  if (job.client != nullptr && (job.client->actor == nullptr || job.client->actor->is_present))
    return scene_->position(*job.client);
  if (worker != nullptr) return scene_->position(*worker->body);
  std::vector<Actor*> longest;
  gather(step.type->crew.front(), step.term, nullptr, 1, longest);
  return longest.empty() ? std::nullopt : std::optional(scene_->position(*longest.front()->body));
}

std::optional<Availability::Option> Availability::option_for(const Step& step,
                                                             const Actor* worker) const {
  const Site& at = step.type->at;
  if (at.kind == Site::Kind::none) return option_at(step, nullptr);
  if (at.kind != Site::Kind::any_of_class) {
    Thing* site = at.kind == Site::Kind::client ? step.job->client : scene_->named(at.name);
    return site != nullptr && is_free(*site) ? option_at(step, site) : std::nullopt;
  }
  const std::optional<Point> origin = origin_of(step, worker);
  if (!origin) return std::nullopt;
  std::optional<Option> option;
  const auto can_start_at = [&](Thing& site) {
    return (option = option_at(step, &site)).has_value();
  };
  if (worker == nullptr) {
    sites_.at(at.name).search_from(*origin, [&](std::size_t number) {
      return can_start_at(*scene_->named(scene_->things[number].name));
    });
    return option;
  }
  const std::vector<Thing*> nearest =
      nearest_by_route(*scene_, sites_.at(at.name), destination_of(*scene_, *origin), 1,
                       can_start_at, [&](const Thing& site) {
                         return route_length(*scene_, *origin, destination_of(*scene_, site));
                       });
  return nearest.empty() ? std::nullopt : option_at(step, nearest.front());
}

std::vector<Actor*> Availability::candidates(const Step& step, const Thing* site,
                                             const std::vector<Actor*>& chosen,
                                             const Actor& asker) const {
  constexpr std::size_t most = 4;
  const std::span<const std::string> open = std::span(step.type->crew).subspan(chosen.size());
  const auto can_join = [&](Actor* worker) {
    std::vector<Actor*> taken = chosen;
    taken.push_back(worker);
    return std::ranges::count(chosen, worker) == 0 && is_free(*worker, step.term) &&
           (site == nullptr || can_get_to(*scene_, scene_->position(*worker->body), *site)) &&
           (open.size() == 1 || !crew_for(open.subspan(1), step.term, site, taken).empty());
  };
  const Pool& pool = pools_.at(open.front());
  std::vector<Actor*> found;
  if (site == nullptr) {
    Actor* self = asker.body->actor;
    if (waiting_.contains(self) && self->has_skill(open.front()) && can_join(self)) found = {self};
    for (auto each = pool.by_waiting_time.begin();
         each != pool.by_waiting_time.end() && found.size() < most; ++each) {
      if (each->second != self && can_join(each->second)) found.push_back(each->second);
    }
    return found;
  }
  const Destination place = destination_of(*scene_, *site);
  for (const Thing* body : nearest_by_route(
           *scene_, pool.by_place, place, most, [&](Thing& each) { return can_join(each.actor); },
           [&](const Thing& each) { return route_length(*scene_, scene_->position(each), place); }))
    found.push_back(body->actor);
  return found;
}

bool Availability::is_site_of(const Step& step, const Thing& thing) const {
  const Site& at = step.type->at;
  if (at.kind == Site::Kind::client) return &thing == step.job->client;
  return at.kind == Site::Kind::object ? &thing == scene_->named(at.name)
                                       : thing.kind->is_a(at.name);
}

std::vector<Value> Availability::missing_stock(const StepType& type) const {
  std::map<std::string, std::ptrdiff_t> wanted;
  for (const StepType::Input& input : type.takes) {
    if (!input.is_own) ++wanted[input.kind->name];
  }
  std::vector<Value> missing;
  for (const auto& [name, count] : wanted) {
    if (std::ranges::count_if(scene_->instances(name),
                              [](const Thing* each) { return is_in_stock(*each); }) < count)
      missing.emplace_back(Atom{name});
  }
  return missing;
}

std::optional<std::vector<Thing*>> Availability::inputs_for(const Step& step, Point worker) const {
  std::vector<Thing*> inputs;
  for (const StepType::Input& input : step.type->takes) {
    std::vector<Thing*> there =
        input.is_own ? step.job->products : scene_->instances(input.kind->name);
    std::erase_if(there, [&](Thing* each) {
      return std::ranges::count(inputs, each) > 0 ||
             !(input.is_own ? each->kind->is_a(input.kind->name) && each->step == nullptr
                            : is_in_stock(*each));
    });
    const auto metres_to = [&](const Thing* each) {
      return distance(worker, scene_->position(*each));
    };
    std::ranges::stable_sort(there, {}, metres_to);
    // Much of a stock lies in one place.
    const auto [rest, end] = std::ranges::unique(there, [&](const Thing* one, const Thing* other) {
      return is_within(scene_->position(*one), scene_->position(*other), 0);
    });
    if (there.size() == 1 && can_get_to(*scene_, worker, *there.front())) {
      inputs.push_back(there.front());
      continue;
    }
    Thing* nearest = nullptr;
    double shortest = INFINITY;
    for (Thing* each : std::ranges::subrange(there.begin(), rest)) {
      const Destination place = destination_of(*scene_, *each);
      if (distance(place.shape, worker) - place.enough >= shortest) break;
      if (const double metres = route_length(*scene_, worker, place); metres < shortest) {
        nearest = each;
        shortest = metres;
      }
    }
    if (nearest == nullptr) return std::nullopt;
    inputs.push_back(nearest);
  }
  return inputs;
}

void Availability::archive(SceneArchive& state) {
  state(last_wait_);
  for (const Actor& actor : scene_->actors) {
    if (state.pass(waiting_.contains(&actor)))
      state(waiting_[&actor].since, waiting_[&actor].owns_step);
  }
  for (auto& [skill, pool] : pools_) {
    state(pool.by_waiting_time);
    pool.by_place.archive(state.plain(),
                          [&](std::size_t number) { return state.is_actor(number); });
  }
  for (auto& [name, sites] : sites_) {
    sites.archive(state.plain(), [&](std::size_t number) {
      return state.is_thing(number) && scene_->named(scene_->things[number].name) != nullptr;
    });
  }
}

}  // namespace conatus::world
