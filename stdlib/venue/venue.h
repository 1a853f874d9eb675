// A world with its rules. It hands each of the environment's calls to the rules that it concerns.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "stdlib/jobs/crews.h"
#include "stdlib/jobs/timetable.h"
#include "stdlib/venue/world_file.h"

namespace conatus::world {

class Venue {
 public:
  // When an action may run.
  enum class Needs : std::uint8_t { quiet, presence, nothing };

  struct BuiltInAction {
    const char* signature;
    const char* help;
    void (*run)(Venue& venue, const Attempt& attempt);
    Needs needs = Needs::quiet;
  };

  Venue(World& world, const std::string& file);

  [[nodiscard]] static std::span<const BuiltInAction> built_in_actions();

  // Null unless there is an environment, and it is or holds a semantic layer.
  [[nodiscard]] static const Venue* within(const Environment* environment);
  // Throws Error if the caller's environment is not a semantic layer.
  [[nodiscard]] static const Venue& of(const Context& caller);
  [[nodiscard]] static const Scene& scene_of(const Context& caller) { return of(caller).scene(); }
  [[nodiscard]] const Scene& scene() const { return file_.scene; }
  [[nodiscard]] const JobBoard& board() const { return file_.board; }
  [[nodiscard]] const Orders& orders() const { return orders_; }
  [[nodiscard]] const Availability& availability() const { return availability_; }

  // For the host.
  [[nodiscard]] Senses& senses() { return senses_; }
  [[nodiscard]] Activities& activities() { return activities_; }
  [[nodiscard]] Walking& walking() { return walking_; }
  [[nodiscard]] Objects& objects() { return objects_; }
  [[nodiscard]] Jobs& jobs() { return jobs_; }
  [[nodiscard]] Crews& crews() { return crews_; }

  // `quiet` is presence, and that the actor is in no chat.
  void add_action(const std::string& name, std::size_t arity, Action action,
                  Needs needs = Needs::quiet);
  void add_effect(const std::string& name, SemanticLayer::Effect effect);
  // Throws Error if there is no such effect.
  [[nodiscard]] Value event_for(const Value& effect) const;
  void act(const std::string& agent, const Value& action, const Completion& done);
  void woken(const Value& event) const { events_.raise(event); }
  void joined(const std::string& agent);
  void left(const std::string& agent);
  void settled();
  void stopped();
  void archive(Archive& plain);

 private:
  struct ActionType {
    Action run;
    Needs needs = Needs::quiet;
  };

  void declare_actions();
  void connect_rules();
  void record_present();
  void on_free_to_act(const Value& event);
  void on_host_effect(const Value& event);
  void go(const Attempt& attempt);
  void post(const Attempt& attempt);
  void cancel(const Attempt& attempt);
  void settle(const Attempt& attempt) { settlers_.push_back(attempt); }
  bool wake_settlers();
  [[nodiscard]] bool is_work_done() const;

  World* world_;
  WorldFile file_;
  Senses senses_{*world_, file_.scene};
  Events events_;
  Rules rules_{*world_, file_.scene, senses_, events_};
  Claims claims_{rules_};
  Bodies bodies_{file_.scene};
  Activities activities_{rules_};
  Orders orders_{rules_, activities_, claims_};
  Products products_{rules_, activities_, orders_};
  Resources resources_{rules_, activities_, orders_, products_};
  Walking walking_{rules_, activities_, resources_, bodies_};
  Places places_{rules_, {&activities_, &orders_, &products_, &resources_, &bodies_, &walking_}};
  Objects objects_{
      rules_, {&activities_, &products_, &resources_, &bodies_, &walking_}, file_.actions};
  JobMetrics metrics_{file_.scene, file_.board};
  Availability availability_{file_.scene, file_.board, claims_};
  Jobs jobs_{rules_, file_.board, objects_, metrics_, file_.random.branch("posted")};
  Crews crews_{rules_,
               {&file_.board, &jobs_, &availability_, &metrics_, &claims_, &activities_, &products_,
                &resources_}};
  Arrivals arrivals_{rules_, file_.board, jobs_};
  Shifts shifts_{rules_, places_, claims_};
  std::map<std::pair<std::string, std::size_t>, ActionType> actions_;
  std::map<std::string, SemanticLayer::Effect> effects_;
  std::vector<Attempt> settlers_;  // They wait for an instant to settle.
};

}  // namespace conatus::world
