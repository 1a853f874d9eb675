#include "stdlib/navigation/navigation.h"

#include <algorithm>
#include <map>
#include <utility>

#include "stdlib/data/arguments.h"
#include "stdlib/data/sheet.h"
#include "stdlib/navigation/clone_file.h"
#include "stdlib/navigation/plot.h"
#include "stdlib/navigation/recordings.h"
#include "stdlib/navigation/terms.h"
#include "stdlib/navigation/training.h"

namespace conatus::navigation {
namespace {

using SharedClone = std::shared_ptr<Clone>;

// The clones that a system has loaded, by file, so that its agents share them.
struct Shelf {
  struct Entry {
    std::string text;  // To notice that the file has changed.
    SharedClone clone;

    void archive(Archive& state) { state(text, clone); }
  };
  std::map<std::string, Entry> entries;

  void archive(Archive& state) { state(entries); }
};

bool is_clone_file(const std::string& file) { return data::lower_case(file).ends_with(".toml"); }

SharedClone load(Context& caller, const std::string& file) {
  std::string text = caller.read_file(file);
  Shelf::Entry& entry = caller.system_state<Shelf>().entries[file];
  if (!entry.clone || entry.text != text) {
    entry.clone = std::make_shared<Clone>(is_clone_file(file) ? read_clone_file(file, text)
                                                              : read_recordings(file, text));
    entry.text = std::move(text);
  }
  return entry.clone;
}

void save(const Context& caller, const Value& clone, const std::string& file) {
  if (!is_clone_file(file)) data::refuse_field("File", "a name that ends in .toml", file);
  caller.write_file(file, as_clone_file(*as_clone(clone)));
}

SharedClone configure(const Value& clone, const std::vector<Value>& settings) {
  Clone changed = *as_clone(clone);
  for (const Value& setting : settings) {
    if (setting.kind() != Value::Kind::literal || setting.items().size() != 1)
      data::refuse_field("a setting", "a name and a value, such as k(3)", setting);
    changed.settings.set(setting.text(), setting[0]);
  }
  return std::make_shared<Clone>(std::move(changed));
}

StepCounter counter_of(const Context& caller) {
  return [&caller](std::size_t steps) { caller.count_steps(steps); };
}

SharedClone generalise(Context& caller, const Value& clone, const Value& rounds) {
  Clone trained = *as_clone(clone);
  for (std::size_t left = data::whole_in("Rounds", rounds, 0, 100); left > 0; --left)
    trained = generalised(trained, [&] { return caller.random(); }, counter_of(caller));
  return std::make_shared<Clone>(std::move(trained));
}

SharedClone quantise(const Value& clone) {
  return std::make_shared<Clone>(quantised(*as_clone(clone)));
}

AnswerList<Value> property(const Value& term) {
  const std::shared_ptr<const Clone> clone = as_clone(term);
  const std::vector<Value> settings = clone->settings.terms();
  AnswerList<Value> all(settings.begin(), settings.end());
  all.insert(
      all.end(),
      {literal("source", clone->origin().source), literal("rho_max", clone->origin().rho_max),
       literal("lambda", clone->origin().lambda), literal("samples", clone->samples().size()),
       literal("generated", std::ranges::count_if(clone->samples(), &Sample::is_generated))});
  return all;
}

State state_between(const Value& pose, const Value& target) {
  const Pose own = as_pose("Pose", pose);
  return state_of(own, as_pose("TargetPose", target));
}

std::vector<double> relate(const Value& pose, const Value& target) {
  const State state = state_between(pose, target);
  return {state.rho, state.theta, state.alpha};
}

bool arrived(const Value& clone, const Value& pose, const Value& target) {
  return as_clone(clone)->has_arrived(state_between(pose, target));
}

Value decide(const Value& term, const Value& pose, const Value& target, const Value& obstacles,
             const Value& before) {
  const std::shared_ptr<const Clone> clone = as_clone(term);
  const Pose own = as_pose("Pose", pose);
  const Pose other = as_pose("TargetPose", target);
  const std::vector<Disc> discs = as_obstacles(obstacles, clone->settings);
  Memory memory = as_memory(before);
  const Action action = steer(*clone, own, other, discs, memory);
  return literal("step", Atom{std::string(motion_of(action).name)},
                 term_of(after(own, action, clone->settings)), clone->settings.step_seconds,
                 term_of(memory));
}

Value run_evaluation(const Context& caller, const Value& term, const std::vector<Value>& options) {
  const std::shared_ptr<const Clone> clone = as_clone(term);
  Scene scene;
  std::map<std::string, std::string> files;
  for (const Value& option : options) {
    if (option.is("obstacles", 1)) {
      scene.obstacles = as_obstacles(option[0], clone->settings);
    } else if (option.is("target_walks", 3)) {
      scene.target_speed = data::number_in("Speed in target_walks", option[0], 0, 1000);
      scene.target_turn = data::number_in("Turn in target_walks", option[1], -1000, 1000);
      scene.target_waits = data::number_in("Near in target_walks", option[2], 0, 1000);
    } else if (option.is("plot", 1) || option.is("paths", 1)) {
      if (option[0].kind() != Value::Kind::string)
        data::refuse_field(option.text(), "a file's name, as a string", option[0]);
      files[option.text()] = option[0].text();
    } else {
      data::refuse_field(
          "an option",
          "obstacles(List), target_walks(Speed, Turn, Near), plot(File) or paths(File)", option);
    }
  }
  const std::vector<Run> runs = evaluate(*clone, scene, counter_of(caller));
  for (const auto& [kind, file] : files)
    caller.write_file(file, kind == "plot" ? plot(*clone, scene, runs) : as_recordings(runs));
  return report_on(runs);
}

}  // namespace

void install(Library& library) {
  library.state<Clone>("navigation.clone");
  library.state<Shelf>("navigation.shelf");
  library.action("navigation.load(+File, -Clone)", load,
                 R"(
      Makes a Clone, which walks up to a target in a recorded style. Agents that load the same file
      share its data.
      - File is a CSV file of recorded walks, or a .toml file that navigation.save wrote.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.property(Clone, samples(N)); .print(N, " samples")
      10344 samples)");
  library.action("navigation.save(+Clone, +File)", save, R"(
      Writes Clone to File, whose name must end in .toml. navigation.load reads it again.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.save(Clone, "direct.toml"); navigation.load("direct.toml", Saved);
      > navigation.property(Saved, samples(N)); .print(N, " samples")
      10344 samples)");
  library.action("navigation.configure(+Clone, +Settings, -Changed)", configure, R"(
      Changed is a copy of Clone with other Settings, such as `[k(3), guards(false)]`. The two share
      their samples.
      - These take `true` or `false`: `printed_metric`, `guards` and `avoidance`.
      - These take a number: `k`, `step_seconds`, `step_degrees`, `step_metres`, `step_limit`,
        `goal`, `arrival_bearing`, `arrival_facing`, `intrusion`, `stall_steps`, `stall_metres`,
        `escape_steps`, `homing_facing`, `look_ahead`, `look_behind`, `clearance`, `detour_steps`,
        `person_radius`, `round_runs`, `nearest_start` and `farthest_start`. docs/navigation.md
        explains them.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.configure(Clone, [k(3)], Changed); navigation.property(Changed, k(K)); .print(K)
      3)");
  library.action("navigation.generalise(+Clone, +Rounds, -Trained)", generalise,
                 R"(
      Trains Clone. In each round it walks from random starts, and the walks that arrive become new
      samples. Five Rounds are usual.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.generalise(Clone, 1, Trained);
      > navigation.property(Trained, generated(N)); .print(N, " new samples")
      9901 new samples)");
  library.action("navigation.quantise(+Clone, -Smaller)", quantise,
                 R"(
      Smaller is a copy of Clone with fewer samples. Each group of samples that are alike is
      replaced by its mean.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.quantise(Clone, Smaller); navigation.property(Smaller, samples(N)); .print(N)
      2744)");
  library.action("navigation.evaluate(+Clone, +Options, -Report)", run_evaluation, R"(
      Tests Clone, by walking it to a target from 324 starts. Report counts how those walks went.
      - Options may have `plot(SvgFile)`, `paths(CsvFile)`, `obstacles(List)` and
        `target_walks(MetresASecond, DegreesASecond, Near)`.
      - Report has `runs(N)`, `arrived(N)`, `intruded(N)`, `arrived_politely(N)` and `collided(N)`.
        To intrude is to come too close to the target.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.evaluate(Clone, [], Report); .print(Report)
      [runs(324),arrived(324),intruded(8),arrived_politely(316),collided(0)])");
  library.action("navigation.property(+Clone, ?Property)", property, R"(
      Property is a setting of Clone, such as goal(Metres), or a fact about it.
      - The settings are those of navigation.configure.
      - The facts are `source(File)`, `rho_max(Metres)`, `lambda(L)`, `samples(N)` and
        `generated(N)`.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.property(Clone, step_metres(Length)); .print(Length)
      0.05)",
                 Touches::local);
  library.action("navigation.state(+Pose, +TargetPose, -State)", relate, R"(
      Describes where an agent at Pose is, as its target sees it. A pose is `[X, Y, Heading]`, in
      metres and degrees.
      - State is `[Rho, Theta, Alpha]`. Rho is the distance between the two.
      - Theta is the direction from the target to the agent, and Alpha is the agent's heading. Both
        are measured from the target's heading.
      > navigation.state([0, 0, 0], [3, 0, 180], State); .print(State)
      [3,0,180])",
                 Touches::local);
  library.action("navigation.arrived(+Clone, +Pose, +TargetPose)", arrived,
                 R"(
      True if an agent at Pose has arrived. It must be near enough to the target, in front of it,
      and facing it.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > if (navigation.arrived(Clone, [1, 0, 180], [0, 0, 0])) { .print("face to face") }
      face to face)",
                 Touches::local);
  library.action("navigation.decide(+Clone, +Pose, +TargetPose, +Obstacles, +Memory, -Step)",
                 decide, R"(
      Chooses the next step of an agent at Pose, on its way to a target.
      - Each of Obstacles is `disc([X, Y], Radius)` or `person([X, Y])`.
      - Memory is `start` in the first call. After that, it is the NextMemory of the step before.
      - Step is `step(Action, NextPose, Seconds, NextMemory)`.
      - Action is `forward`, `backward`, `left`, `right`, `forward_left`, `forward_right`,
        `backward_left`, `backward_right` or `none`.
      > navigation.load("examples/clones/recordings/synthetic_direct.csv", Clone);
      > navigation.decide(Clone, [5, 0, 180], [0, 0, 0], [], start, step(Action, [X | _], _, _));
      > .print(Action, " to x = ", X)
      forward to x = 4.95)",
                 Touches::local);
}

}  // namespace conatus::navigation
