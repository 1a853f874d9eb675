// Steers walkers round each other.
//
// A body moves in short straight legs, and takes one only if nobody stands on it or has taken it.
// So bodies never overlap, wherever one is stopped. A walker that cannot get on asks those in its
// way to step aside, and they pass the request on. Of two walkers, the one that set out later does.
#pragma once

#include <absl/container/node_hash_map.h>

#include <cstdint>
#include <optional>

#include "stdlib/world/activities.h"
#include "stdlib/world/bodies.h"

namespace conatus::world {

class Crowd final : public Steering, Rules {
 public:
  Crowd(const Rules& rules, Activities& activities, Bodies& bodies);

  // crowd.cpp
  void start(Actor& walker) override;
  void stop(Actor& walker) override;
  [[nodiscard]] bool has_legs() const override { return true; }
  // Before each new walk.
  void set_out(Actor& walker);
  // It was close enough already, and stays so if it is asked to step aside.
  void stay_at(Actor& actor, const Destination& place);

  void archive(SceneArchive& state);

 private:
  struct Request {
    Path way;  // To be kept clear, from the one who asks.
    std::uint64_t rank = 0;
    int depth = 0;
    double expires = 0;

    void archive(Archive& state) { state(way, rank, depth, expires); }
  };

  struct State {
    std::uint64_t timer = 0;  // Only the latest counts.
    bool is_walking = false;
    Path ahead;              // The rest of its route, the next turn last.
    std::uint64_t rank = 0;  // The lowest has the right of way.
    double walked = 0;       // In seconds, before it last started.
    double started = 0;
    double least_left = INFINITY;  // In metres.
    double progressed = 0;         // When that last fell.
    double outranked = 0;          // When it last gave way, or gave up its rank.
    double side = -1;              // To which it turns first: the right.
    std::optional<Request> request;
    // Where it last walked to, and when it got there.
    std::optional<Destination> post;
    double arrived = 0;
  };

  void on_arrival(const Value& event);
  void on_leg_end(const Value& event);
  void walk_on(Actor& walker);
  [[nodiscard]] bool follow_route(Actor& walker, const Destination& place);
  [[nodiscard]] bool advance(Actor& walker);
  [[nodiscard]] bool edge_round(Actor& walker);
  [[nodiscard]] bool try_leg(Actor& walker, double angle, double metres, double look_ahead);
  void wait_or_ask(Actor& walker, const Destination& place);
  void arrive(Actor& walker);
  void begin_leg(Actor& actor, Point to, double rest = 0);
  void end_leg(Actor& actor);
  void resume_after(Actor& actor, double seconds);
  [[nodiscard]] State& state(const Actor& actor) { return states_[actor.body->number]; }

  // giving_way.cpp
  // These give whether anybody will move.
  bool ask_to_make_way(const Actor& asker, const Segment& leg, const Request& request);
  bool make_way(Actor& actor, const Request& request);
  [[nodiscard]] bool may_stand_at(Actor& actor, Point point);

  Activities* activities_;
  Bodies* bodies_;
  absl::node_hash_map<std::size_t, State> states_;
  std::uint64_t last_rank_ = 0;
};

}  // namespace conatus::world
