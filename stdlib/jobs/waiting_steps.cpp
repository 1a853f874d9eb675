#include "stdlib/jobs/waiting_steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "stdlib/jobs/matching.h"

namespace conatus::world {
namespace {

// Each cause completes "The step waits for".
class WaitCauses {
 public:
  WaitCauses(const Scene& scene, const Availability& availability)
      : scene_(&scene), availability_(&availability) {
    for (const Actor& actor : scene.actors) {
      if (actor.is_present && !actor.is_off_shift) on_shift_.push_back(actor.body->actor);
    }
  }

  // Things come before people, since in the end every shift is over.
  [[nodiscard]] std::string of(const Step& step) {
    if (const auto cause = late_worker(step)) return *cause;
    if (const auto cause = absent_client(step)) return *cause;
    // A million jobs may wait for the same thing.
    const auto [shared, is_new] = by_type_.try_emplace(step.type->number);
    if (is_new) shared->second = of_every(*step.type);
    if (const auto& cause = shared->second) return *cause;
    if (!availability_->option_for(step, nullptr))
      return "a free worker who can get to its site and its products";
    return step.is_deferred ? "a crew, but the worker who was offered it put it off"
                            : "a crew, but its workers were offered other steps";
  }

 private:
  [[nodiscard]] std::optional<std::string> of_every(const StepType& type) const {
    if (const std::vector<Value> missing = availability_->missing_stock(type); !missing.empty())
      return fmt::format("the product {}, which is out of stock", missing.front().text());
    if (auto cause = taken_site(type.at)) return cause;
    return missing_crew(type);
  }

  static std::optional<std::string> late_worker(const Step& step) {
    if (step.owner != nullptr)
      return fmt::format("{}, who was offered it, to assign it a crew", step.owner->name());
    for (const Actor* worker : step.crew) {
      if (!worker->activity || !worker->activity->is_shared)
        return fmt::format("{}, who is in its crew, to perform it", worker->name());
    }
    return std::nullopt;
  }

  static std::optional<std::string> absent_client(const Step& step) {
    if (step.type->at.kind != Site::Kind::client || step.job->client == nullptr)
      return std::nullopt;
    return why_not_free(*step.job->client);
  }

  static std::optional<std::string> why_not_free(const Thing& site) {
    if (site.actor != nullptr && !site.actor->is_present)
      return fmt::format("{}, who is not in the world", site.name);
    const Resource* resource = site.resource;
    if (resource == nullptr || resource->is_free()) return std::nullopt;
    const Actor* holder = site.step != nullptr ? site.step->crew.front() : resource->user;
    if (holder == nullptr) holder = resource->queue.front().actor;
    return fmt::format("the resource {}, which {} holds", site.name, holder->name());
  }

  [[nodiscard]] std::optional<std::string> taken_site(const Site& at) const {
    if (at.kind == Site::Kind::none || at.kind == Site::Kind::client) return std::nullopt;
    std::vector<Thing*> sites;
    if (at.kind == Site::Kind::any_of_class) {
      sites = scene_->instances(at.name);
    } else if (Thing* site = scene_->named(at.name)) {
      sites = {site};
    }
    if (sites.empty()) return fmt::format("the site {}, which has been removed", at.name);
    const auto is_free = [](const Thing* site) { return !why_not_free(*site); };
    return std::ranges::any_of(sites, is_free) ? std::nullopt : why_not_free(*sites.front());
  }

  [[nodiscard]] std::optional<std::string> missing_crew(const StepType& type) const {
    for (const std::string& skill : type.crew) {
      const auto has_it = [&](const Actor* each) { return each->has_skill(skill); };
      if (!skill.empty() && std::ranges::none_of(on_shift_, has_it))
        return fmt::format("the skill {}, which nobody on shift has", skill);
    }
    if (on_shift_.empty()) return "a worker, but nobody is on shift";
    const std::string skills = type.skills().to_string();
    if (match_crew(type.crew, on_shift_).empty())
      return fmt::format("a crew with the skills {}, but too few are on shift", skills);
    if (availability_->may_start(type)) return std::nullopt;
    if (type.crew.size() > 1)
      return fmt::format("a crew with the skills {}, but too few on shift claim it", skills);
    return "a worker, but nobody on shift who could do it claims it";
  }

  const Scene* scene_;
  const Availability* availability_;
  std::vector<Actor*> on_shift_;
  std::map<std::size_t, std::optional<std::string>> by_type_;
};

// Steps of one type that wait for the same thing.
struct WaitingSteps {
  const Step* first = nullptr;
  std::string cause;
  std::size_t others = 0;

  [[nodiscard]] std::string describe() const {
    return fmt::format("{}: the step {} of {}{} waits for {}", first->type->place,
                       first->type->name, first->job->term.to_string(),
                       others > 0 ? fmt::format(" and of {} more", others) : "", cause);
  }
};

}  // namespace

std::vector<std::string> explain_waiting_steps(const Scene& scene, const JobBoard& board,
                                               const Availability& availability) {
  constexpr std::size_t most_shown = 5;
  WaitCauses causes(scene, availability);
  std::vector<WaitingSteps> shown;
  std::size_t unshown = 0;
  for (const auto& [number, job] : board.jobs) {
    for (const Step& step : job.steps) {
      if (step.stage != Step::Stage::ready && step.stage != Step::Stage::assigned) continue;
      std::string cause = causes.of(step);
      const auto alike = std::ranges::find_if(shown, [&](const WaitingSteps& each) {
        return each.first->type == step.type && each.cause == cause;
      });
      if (alike != shown.end()) {
        ++alike->others;
      } else if (shown.size() < most_shown) {
        shown.push_back({&step, std::move(cause)});
      } else {
        ++unshown;
      }
    }
  }
  std::vector<std::string> lines;
  std::ranges::transform(shown, std::back_inserter(lines), &WaitingSteps::describe);
  if (unshown > 0)
    lines.push_back(fmt::format("{} more step{}", unshown, unshown == 1 ? " waits" : "s wait"));
  return lines;
}

}  // namespace conatus::world
