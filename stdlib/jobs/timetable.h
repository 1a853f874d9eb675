// What happens by the clock: jobs arrive, and shifts begin and end.
#pragma once

#include <deque>
#include <vector>

#include "stdlib/jobs/jobs.h"
#include "stdlib/world/places.h"

namespace conatus::world {

class Arrivals : public Rules {
 public:
  Arrivals(const Rules& rules, const JobBoard& board, Jobs& jobs);

  // `random` is the parent of each one's streams.
  void start(const data::RandomStream& random);
  // There were some, and no more will come.
  [[nodiscard]] bool are_over() const { return !sources_.empty() && running_ == 0; }

  void archive(SceneArchive& state);

 private:
  struct Source {
    const ArrivalPlan* plan = nullptr;
    data::RandomStream gaps;
    data::RandomStream clients;
    data::RandomStream jobs;
    double next = 0;  // Before it is rounded to a step.
    std::size_t count = 0;
    bool is_over = false;  // It has no timer.

    [[nodiscard]] bool has_more() const { return count < plan->count && next <= plan->until; }
  };

  void await(std::size_t index);
  void on_arrival(const Value& event);
  [[nodiscard]] Thing* draw_client(Source& source) const;

  const JobBoard* board_;
  Jobs* jobs_;
  std::deque<Source> sources_;
  std::size_t running_ = 0;
};

class Shifts : public Rules {
 public:
  Shifts(const Rules& rules, Places& places, Claims& claims);

  // Its agent has joined. Gives whether it has shifts, and so comes and goes by them.
  bool follow(Actor& actor);
  // Those whose shift is over, and who have finished what was in hand.
  void send_home();

  void archive(SceneArchive& state);

 private:
  void await_change(const Actor& actor);
  void on_change(const Value& event);
  void update(Actor& actor);

  Places* places_;
  Claims* claims_;
  std::map<std::size_t, Point> posts_;  // Where each comes in, by its number.
  std::vector<Actor*> leaving_;
};

}  // namespace conatus::world
