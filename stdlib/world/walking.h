// The rules for walking. The pace is even, unless the crowd or the host steers.
#pragma once

#include <memory>

#include "stdlib/world/crowd.h"
#include "stdlib/world/resources.h"

namespace conatus::world {

class Walking : public Rules {
 public:
  Walking(const Rules& rules, Activities& activities, Resources& resources, Bodies& bodies)
      : Rules(rules),
        activities_(&activities),
        resources_(&resources),
        bodies_(&bodies),
        crowd_(rules, activities, bodies) {}

  // Where go(Target) or go(Target, Within) leads.
  [[nodiscard]] Destination destination(const Attempt& attempt) const;
  // Gives whether it has set out. If it is there already, the action has succeeded.
  bool walk(const Attempt& attempt, const Destination& place, std::optional<Value> on_end = {});
  // It is close enough already, and the action succeeds.
  void stay(const Attempt& attempt, const Destination& place);
  // It has left the world.
  void stop(Actor& actor);
  // After the floor plan has changed.
  void find_new_routes();

  void set_mover(SemanticLayer::Mover mover);
  void move_for_host(Actor& actor, Point position);
  void end_host_walk(Actor& actor, bool has_arrived);

  void archive(SceneArchive& state);

 private:
  void find_new_route(Actor& walker);

  Activities* activities_;
  Resources* resources_;
  Bodies* bodies_;
  Crowd crowd_;
  SemanticLayer::Mover mover_;
  std::unique_ptr<Steering> host_;
};

}  // namespace conatus::world
