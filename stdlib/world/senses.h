// Who perceives what. Every percept is in the namespace `world`.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "conatus/environment.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// What a class may choose to perceive. An actor always perceives itself.
enum class Topic : std::uint8_t {
  positions,
  presence,
  orders,
  resources,
  containers,
  places,
  noise
};
inline constexpr std::array topic_names = {"positions",  "presence", "orders", "resources",
                                           "containers", "places",   "noise"};

// A fact replaces the last one of its `key`.
class Senses {
 public:
  Senses(World& world, const Scene& scene) : world_(&world), scene_(&scene) {}

  // An agent that has no actor perceives every topic, from afar.
  void join(const std::string& agent, const Actor* actor);
  void leave(const std::string& agent);

  void show(Topic topic, const std::string& key, const Value& fact);
  void hide(Topic topic, const std::string& key);
  void show_to(const Actor& actor, const std::string& key, const Value& fact);
  void hide_from(const Actor& actor, const std::string& key);
  // Adds a change to the trace, as show() and hide() do.
  void record(const Value& fact, bool holds = true);

  // Level of detail: near actors see what a container holds, and others only how much.
  void show_contents(const Thing& container);
  // After it has come, gone or ended a walk.
  void show_position(const Actor& actor);
  void show_noise();

 private:
  using Facts = std::map<std::string, Value>;

  struct Perceiver {
    std::string agent;
    const Actor* actor = nullptr;
    Facts own;
    std::map<std::size_t, std::vector<Value>> contents_seen;  // By container.
  };

  struct Channel {
    Facts facts;
    std::vector<Perceiver*> audience;
    std::vector<std::string> agents;  // The audience's names.
  };

  [[nodiscard]] Channel& channel(Topic topic) {
    return channels_.at(static_cast<std::size_t>(topic));
  }
  void look_into(Perceiver& perceiver, const Thing& container);

  World* world_;
  const Scene* scene_;
  std::map<std::string, Perceiver> perceivers_;
  std::array<Channel, topic_names.size()> channels_;
  std::map<std::size_t, const Thing*> filled_;  // Containers that hold something.
  bool has_noise_changed_ = false;
};

}  // namespace conatus::world
