// Who perceives what. An agent is told only of the kinds that it has subscribed to.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "conatus/environment.h"
#include "stdlib/world/percepts.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// A fact replaces the last one of its kind and `key`.
class Senses {
 public:
  Senses(World& world, const Scene& scene);

  // An agent that has no actor perceives every topic, from afar.
  void join(const std::string& agent, const Actor* actor);
  // It has been given a body.
  void embody(const std::string& agent, const Actor& actor);
  void leave(const std::string& agent);
  [[nodiscard]] std::vector<Value> percepts(const std::string& agent, const Value& offered) const;
  void subscribe(const std::string& agent, const Value& offered);

  void show(Percept kind, const std::string& key, const Value& fact, bool is_traced = true);
  void hide(Percept kind, const std::string& key);
  void hide_all(Percept kind, const std::string& start_of_key);
  void show_to(const std::string& agent, const std::string& key, const Value& fact);
  void hide_from(const std::string& agent, const std::string& key);
  // Adds a change to the trace, as show() and hide() do.
  void record(const Value& fact, bool holds = true);
  // What changes from now on is no part of the run.
  void stop_recording() { is_recording_ = false; }

  // Level of detail: near actors see what a container holds, and others only how much.
  void show_contents(const Thing& container);
  // After it has come, gone or ended a walk.
  void show_position(Actor& actor);
  void show_room(Actor& actor);
  // After a door has opened or shut.
  void look_again();
  void show_noise();

  void archive(SceneArchive& state);
  void record_present();

 private:
  static constexpr std::size_t kind_count = percept_kinds.size();
  using Kinds = std::bitset<kind_count>;

  struct Fact {
    Value percept = 0;
    std::uint64_t change = 0;  // When it was shown.
    bool is_traced = true;

    void archive(Archive& state) { state(percept, change, is_traced); }
  };

  struct Perceiver {
    std::string agent;
    const Actor* actor = nullptr;
    std::uint64_t joined = 0;  // The number of that change, or zero.
    Kinds perceives;
    Kinds subscribed;
    std::map<std::string, Value> own;
    // Of the kinds that depend on where it is, by the number of what it looks at.
    std::map<std::pair<Percept, std::size_t>, std::vector<Value>> seen;
  };

  struct Channel {
    std::map<std::string, Fact> facts;
    // In the order in which they joined. The first are all told the same.
    std::vector<Perceiver*> audience;
    std::vector<std::string> agents;  // Their names.
    std::vector<Perceiver*> onlookers;
  };

  [[nodiscard]] Channel& channel(Percept kind) {
    return channels_.at(static_cast<std::size_t>(kind));
  }
  [[nodiscard]] bool depends_on_place(const Perceiver& perceiver, Percept kind) const;
  [[nodiscard]] std::vector<Value> percepts(const Perceiver& perceiver, Percept kind) const;
  void enlist(Perceiver& perceiver, Percept kind);
  void connect(Perceiver& perceiver, Percept kind);
  void disconnect(Perceiver& perceiver);
  // What it could look at for that kind, and what it would then see.
  [[nodiscard]] std::vector<const Thing*> sights(const Perceiver& perceiver, Percept kind) const;
  [[nodiscard]] std::vector<Value> view(const Perceiver& perceiver, Percept kind,
                                        const Thing& thing) const;
  void look_at(Perceiver& perceiver, Percept kind, const Thing& thing);
  void show_to_onlookers(Percept kind, const Thing& thing);
  void look_around(Perceiver& perceiver);

  World* world_;
  const Scene* scene_;
  std::map<std::string, Perceiver> perceivers_;
  std::array<Channel, kind_count> channels_;
  std::map<std::size_t, const Thing*> filled_;  // Containers that hold something.
  std::uint64_t last_change_ = 0;
  bool has_noise_changed_ = false;
  bool is_recording_ = true;
};

}  // namespace conatus::world
