// The rules for offering a step, giving it a crew, and doing it.
//
// A crew gets its workers, its resource and its inputs all at once or not at all, and then waits
// for nothing but its own members. So crews cannot deadlock.
#pragma once

#include <cstdint>
#include <map>

#include "stdlib/jobs/availability.h"
#include "stdlib/jobs/jobs.h"

namespace conatus::world {

// How far from its site a member may stand. There is not always room for a crew within reach.
[[nodiscard]] double crew_reach(const Scene& scene, const Step& step, const Destination& site);

class Crews : public Rules {
 public:
  struct Parts {
    JobBoard* board;
    Jobs* jobs;
    Availability* availability;
    JobMetrics* metrics;
    Claims* claims;
    Activities* activities;
    Products* products;
    Resources* resources;
  };

  Crews(const Rules& rules, const Parts& parts);

  // offers.cpp
  void claim(const Attempt& attempt);
  // Lets one waiting worker find a crew for the first step that could start.
  bool offer_step();
  void assign(const Attempt& attempt);
  void defer(const Attempt& attempt);
  void update(Actor& worker);
  // Traces which of the steps that are ready wait for stock.
  void record_shortages();

  // crews.cpp
  void perform(const Attempt& attempt);
  void interrupt(const Attempt& attempt);
  void cancel(const Value& job);
  // It is about to leave the world.
  void dismiss(Actor& actor);
  // It is about to be moved, or removed.
  void disturb(Thing& thing, bool is_removed);

  void archive(SceneArchive& state);
  void record_present();

 private:
  [[nodiscard]] Step& step_named(const Value& term) const;
  [[nodiscard]] std::vector<Actor*> read_crew(const Step& step, const Value& names) const;
  [[nodiscard]] Thing* read_site(const Step& step, const Value& name) const;
  void disown(Actor& worker);
  void hold(Thing& site, Step* step) const;

  void begin(Step& step);
  void finish(Step& step);
  // It is offered again.
  void release(Step& step);
  void let_crew_go(Step& step);
  void cancel(Job& job);
  // Each event is Name(Step, Attempt). The first gives null if that attempt at the step is over.
  [[nodiscard]] Step* step_of(const Value& event) const;
  void on_step_done(const Value& event);
  void on_step_abandoned(const Value& event);

  Parts parts_;
  std::map<std::size_t, Step*> owned_;  // By the owner's number.
  std::map<Step::Rank, Step*> staffed_;
  std::map<std::size_t, Value> shortages_;  // As traced, by the numbers of the steps' types.
  std::uint64_t last_attempt_ = 0;
};

}  // namespace conatus::world
