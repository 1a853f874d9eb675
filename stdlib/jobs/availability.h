// Who and what is free for a step. It only answers: the agents decide.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "stdlib/jobs/job_board.h"
#include "stdlib/world/claims.h"

namespace conatus::world {

class Availability {
 public:
  // A way in which a step could start now. Its site is null if it has no `at`.
  struct Option {
    Thing* site = nullptr;
    std::vector<Actor*> crew;
  };

  Availability(const Scene& scene, const JobBoard& board, const Claims& claims)
      : scene_(&scene), board_(&board), claims_(&claims) {}

  // Once the world file is read.
  void index_sites();
  // After it has begun or ceased to wait for work, or to own a step.
  void update(const Actor& worker, bool owns_step);
  // After a thing has come, moved, gone, or been taken or freed.
  void update(const Thing& thing);

  // It is false only if no step of that type could start.
  [[nodiscard]] bool may_start(const StepType& type) const;
  // At the site that is nearest by route. With no worker, any that is near will do.
  [[nodiscard]] std::optional<Option> option_for(const Step& step, const Actor* worker) const;
  // The nearest few, by route, who could take the crew's next place, and leave the rest to be
  // filled.
  [[nodiscard]] std::vector<Actor*> candidates(const Step& step, const Thing* site,
                                               const std::vector<Actor*>& chosen,
                                               const Actor& asker) const;
  [[nodiscard]] bool is_site_of(const Step& step, const Thing& thing) const;
  // The classes of which the stock has fewer than such a step takes.
  [[nodiscard]] std::vector<Value> missing_stock(const StepType& type) const;
  // What it would take, or nothing if something is missing.
  [[nodiscard]] std::optional<std::vector<Thing*>> inputs_for(const Step& step, Point worker) const;

  void archive(SceneArchive& state);

 private:
  // The workers with one skill who are waiting for work.
  struct Pool {
    std::map<std::uint64_t, Actor*> by_waiting_time;
    SpatialIndex by_place;
  };
  struct Waiting {
    std::uint64_t since = 0;
    bool owns_step = false;
  };

  [[nodiscard]] bool is_free(const Actor& worker, const Value& work) const;
  [[nodiscard]] static bool is_free(const Thing& site);
  // Adds up to `count` who are not there already: the nearest, or else those who have waited
  // longest.
  void gather(const std::string& skill, const Value& work, const Thing* site, std::size_t count,
              std::vector<Actor*>& found) const;
  [[nodiscard]] std::vector<Actor*> crew_for(std::span<const std::string> skills, const Value& work,
                                             const Thing* site, std::vector<Actor*> taken) const;
  // What its site should be near: where its job was last worked on, its client, or the worker.
  [[nodiscard]] std::optional<Point> origin_of(const Step& step, const Actor* worker) const;
  [[nodiscard]] std::optional<Option> option_at(const Step& step, Thing* site) const;

  const Scene* scene_;
  const JobBoard* board_;
  const Claims* claims_;
  std::map<std::string, Pool, std::less<>> pools_;
  absl::flat_hash_map<const Actor*, Waiting> waiting_;
  std::map<std::string, SpatialIndex, std::less<>> sites_;  // The free ones, by class.
  std::uint64_t last_wait_ = 0;
};

}  // namespace conatus::world
