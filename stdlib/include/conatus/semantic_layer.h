// The environment that a world file describes, for hosts that extend it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "conatus/environment.h"

namespace conatus {

namespace world {
class Venue;
}

// In metres.
struct Point {
  double x = 0;
  double y = 0;
};

// `environment: world("file.toml")` is one of these as it comes. Each function throws Error if it
// is given a name that the world does not have.
class CONATUS_API SemanticLayer final : public Environment {
 public:
  using Action =
      std::function<void(const std::string& actor, const Value& action, Completion done)>;
  using Effect = std::function<void(const Value& effect)>;
  // Asks the host to walk the actor through these points, or with none to stop it.
  using Mover = std::function<void(const std::string& actor, const std::vector<Point>& route)>;

  // Throws Error, with the file, line and cause, if the file is bad.
  SemanticLayer(World& world, const std::string& file);
  ~SemanticLayer() override;

  // It replaces any action of that name and arity. Only an actor that is present can do it, and a
  // chat delays it.
  void add_action(const std::string& name, std::size_t arity, Action action);
  // What an effect of that name does, such as polished(cup).
  void add_effect(const std::string& name, Effect effect);
  // Takes the actor's time, as walking does. Then the effect happens and `done` succeeds, unless
  // the action was cancelled. It fails if the actor is already busy.
  void spend(const std::string& actor, double seconds, const Value& effect, Completion done);
  // The same with a function, or none. The world cannot be saved while one waits to be called.
  void spend(const std::string& actor, double seconds, Completion done,
             std::function<void()> finish);

  // From now on the host walks the actors. It reports with the next two.
  void set_mover(Mover mover);
  void move(const std::string& actor, Point position);
  void end_walk(const std::string& actor, bool has_arrived);

  [[nodiscard]] Point position(const std::string& object) const;
  [[nodiscard]] bool is_a(const std::string& object, const std::string& class_name) const;
  // The object's own value, or else the nearest class's.
  [[nodiscard]] std::optional<Value> property(const std::string& object,
                                              const std::string& key) const;
  // For a door's `open` and `locked`, and for a property that the layer gives no meaning to.
  void set_property(const std::string& object, const std::string& key, const Value& value);

  // These throw Error, and change nothing, if the world refuses. An empty name is made up.
  std::string add_object(const std::string& name, const std::string& class_name, Point position);
  void move_object(const std::string& object, Point position);
  void remove_object(const std::string& object);
  // Gives job(Number, Kind, Client). The options are priority(P), due(Seconds) and client(Object).
  Value post_job(const std::string& kind, const std::vector<Value>& options = {});
  void cancel_job(const Value& job);

  void act(const std::string& agent, const Value& action, Completion done) override;
  void woken(const Value& token) override;
  void joined(const std::string& agent) override;
  void left(const std::string& agent) override;
  void settled() override;
  void stopped() override;
  void closing() override;
  void archive(Archive& state) override;
  [[nodiscard]] std::vector<Value> percepts(const std::string& agent,
                                            const Value& offered) const override;
  void subscribed(const std::string& agent, const Value& offered) override;
  [[nodiscard]] const SemanticLayer* semantic_layer() const override { return this; }

 private:
  friend class world::Venue;
  std::unique_ptr<world::Venue> venue_;
};

}  // namespace conatus
