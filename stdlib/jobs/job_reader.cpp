#include "stdlib/jobs/job_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include "stdlib/data/arguments.h"
#include "stdlib/jobs/feasibility.h"
#include "stdlib/world/class_reader.h"

namespace conatus::world {
namespace {

using data::Field;

constexpr std::size_t most_kinds = 10'000;
constexpr std::size_t most_steps = 200;
constexpr std::size_t largest_crew = 50;
constexpr std::size_t most_products = 100;

std::vector<Field> at_most(std::size_t most, std::vector<Field> items, const Field& list) {
  if (items.size() > most) list.refuse(fmt::format("{} may have {} entries", list.key(), most));
  return items;
}

class JobReader {
 public:
  JobReader(Scene& scene, JobBoard& board) : scene_(&scene), board_(&board) {}

  void read_type(const Field& table) {
    constexpr std::size_t bytes_per_step = 1000;
    check_name(table.key(), table);
    table.allow_only({"priority", "due", "steps"});
    JobType& type = board_->types[table.key()] = {table.key()};
    if (const Field* priority = table.find("priority")) type.priority = priority->number();
    if (const Field* due = table.find("due")) type.due = due->number(0, longest_time);
    const std::vector<Field> steps = at_most(most_steps, table["steps"].items(), table["steps"]);
    if (steps.empty()) table["steps"].refuse("a job needs at least one step");
    scene_->memory.add(steps.size() * bytes_per_step);
    for (const Field& step : steps) type.steps.push_back(read_step(step, type));
    for (std::size_t index = 0; index < steps.size(); ++index) link(type, index, steps[index]);
    refuse_cycle(type, steps);
    find_own_inputs(type, steps);
  }

  void read_arrival(const Field& table) {
    table.allow_only({"job", "every", "start", "count", "until", "client"});
    const auto type = board_->types.find(table["job"].text());
    if (type == board_->types.end())
      table["job"].refuse(fmt::format("there is no [jobs.{}]", table["job"].text()));
    ArrivalPlan& plan = board_->arrivals.emplace_back(ArrivalPlan{&type->second});
    if (const Field* start = table.find("start")) plan.start = start->number(0, longest_time);
    if (const Field* until = table.find("until")) plan.until = until->number(0, longest_time);
    if (const Field* count = table.find("count")) plan.count = count->whole(0, 1'000'000'000);
    if (const Field* gap = table.find("every")) {
      plan.gap = Duration(*gap);
      if (plan.gap.mean() < 1e-6 && plan.count == SIZE_MAX)
        gap->refuse("with no time between them, arrivals need a count");
    } else if (plan.count == SIZE_MAX) {
      table.refuse("arrivals need every = Seconds, or a count of jobs that come at once");
    }
    if (const Field* client = table.find("client")) {
      plan.client = read_site(*client);
    } else if (plan.job->needs_client()) {
      table.refuse(
          fmt::format("a step of {} is at its client, so say client = \"a class or an "
                      "object\"",
                      plan.job->name));
    }
  }

 private:
  StepType read_step(const Field& table, const JobType& job) {
    table.allow_only({"name", "skill", "crew", "at", "time", "after", "take", "make", "resumable"});
    StepType step = {table["name"].text(), last_step_++};
    step.place = table["name"].place();
    check_name(step.name, table["name"]);
    if (std::ranges::count(job.steps, step.name, &StepType::name) > 0)
      table["name"].refuse(fmt::format("{} already has a step named {}", job.name, step.name));
    const Value any = Value::variable();
    step.pattern = literal("step", literal("job", any, Atom{job.name}, any), Atom{step.name});
    step.crew = read_crew(table);
    if (const Field* site = table.find("at")) {
      step.at = site->text() == "client" ? Site{Site::Kind::client, "client"} : read_site(*site);
    }
    if (const Field* time = table.find("time")) step.time = Duration(*time);
    for (const Class* kind : read_products(table.find("take"))) step.takes.push_back({kind});
    step.makes = read_products(table.find("make"));
    if (const Field* resumable = table.find("resumable")) step.is_resumable = resumable->truth();
    return step;
  }

  static std::vector<std::string> read_crew(const Field& step) {
    const Field* given = one_of(step, {"skill", "crew"});
    if (given == nullptr) return {""};
    std::vector<std::string> skills;
    for (const Field& skill : given->key() == "skill"
                                  ? std::vector{*given}
                                  : at_most(largest_crew, given->items(), *given)) {
      check_name(skill.text(), skill);
      skills.push_back(skill.text() == "any" ? "" : skill.text());
    }
    if (skills.empty()) given->refuse("a crew needs at least one skill");
    return skills;
  }

  // An object has its class's name if it is the only one, and more may be added.
  [[nodiscard]] Site read_site(const Field& name) const {
    const Class* kind = scene_->taxonomy.find(name.text());
    const Thing* object = scene_->named(name.text());
    if (kind == nullptr && object == nullptr)
      name.refuse(fmt::format("there is no class or object named {}", name.text()));
    if ((kind != nullptr ? kind : object->kind)->is_a("product"))
      name.refuse(
          fmt::format("{} is a product; a step can take it, but not be at it", name.text()));
    if (kind != nullptr && scene_->instances(kind->name).empty())
      name.refuse(fmt::format("there is no object of the class {}", kind->name));
    return {kind != nullptr ? Site::Kind::any_of_class : Site::Kind::object, name.text()};
  }

  [[nodiscard]] std::vector<const Class*> read_products(const Field* names) const {
    std::vector<const Class*> kinds;
    if (names == nullptr) return kinds;
    for (const Field& name : at_most(most_products, one_or_more(*names), *names)) {
      kinds.push_back(&read_class_name(name, scene_->taxonomy));
      if (!kinds.back()->is_a("product")) name.refuse(name.text() + " is not a product");
    }
    return kinds;
  }

  static void link(JobType& job, std::size_t index, const Field& table) {
    std::vector<std::size_t>& after = job.steps[index].after;
    const Field* names = table.find("after");
    if (names == nullptr && index > 0) after = {index - 1};
    for (const Field& name : names != nullptr ? one_or_more(*names) : std::vector<Field>()) {
      const auto earlier = std::ranges::find(job.steps, name.text(), &StepType::name);
      if (earlier == job.steps.end())
        name.refuse(fmt::format("{} has no step named {}", job.name, name.text()));
      const auto place = static_cast<std::size_t>(earlier - job.steps.begin());
      if (place == index) name.refuse(name.text() + " cannot follow itself");
      if (std::ranges::count(after, place) == 0) after.push_back(place);
    }
    for (const std::size_t earlier : after) job.steps[earlier].next.push_back(index);
  }

  static void refuse_cycle(const JobType& job, const std::vector<Field>& tables) {
    boost::adjacency_list<> graph(job.steps.size());
    for (std::size_t index = 0; index < job.steps.size(); ++index) {
      for (const std::size_t later : job.steps[index].next) boost::add_edge(index, later, graph);
    }
    std::vector<std::size_t> groups(job.steps.size());
    boost::strong_components(graph, groups.data());
    for (std::size_t index = 0; index < groups.size(); ++index) {
      std::vector<std::string> names;
      for (std::size_t other = 0; other < groups.size(); ++other) {
        if (groups[other] == groups[index]) names.push_back(job.steps[other].name);
      }
      if (names.size() > 1)
        tables[index].refuse(
            fmt::format("these steps follow each other in a cycle: {}", fmt::join(names, ", ")));
    }
  }

  // A step takes what an earlier step of its job makes, or else takes from stock.
  static void find_own_inputs(JobType& job, const std::vector<Field>& tables) {
    std::vector<std::vector<const Class*>> untaken;
    std::ranges::transform(job.steps, std::back_inserter(untaken), &StepType::makes);
    for (std::size_t index = 0; index < job.steps.size(); ++index) {
      std::vector<std::size_t> earlier = job.steps[index].after;
      for (std::size_t done = 0; done < earlier.size(); ++done) {
        for (const std::size_t each : job.steps[earlier[done]].after) {
          if (std::ranges::count(earlier, each) == 0) earlier.push_back(each);
        }
      }
      for (StepType::Input& input : job.steps[index].takes) {
        const auto fits = [&](const Class* made) { return made->is_a(input.kind->name); };
        bool is_made = false;
        for (const std::size_t each : earlier) {
          is_made = is_made || std::ranges::any_of(job.steps[each].makes, fits);
          const auto made = std::ranges::find_if(untaken[each], fits);
          if (made == untaken[each].end() || std::exchange(input.is_own, true)) continue;
          input.kind = *made;
          untaken[each].erase(made);
        }
        if (is_made && !input.is_own)
          tables[index]["take"].refuse(fmt::format("the steps of {} take more {} than they make",
                                                   job.name, input.kind->name));
      }
    }
  }

  Scene* scene_;
  JobBoard* board_;
  std::size_t last_step_ = 0;
};

}  // namespace

void read_jobs(const Field& file, Scene& scene, JobBoard& board) {
  JobReader reader(scene, board);
  const Field* jobs = file.find("jobs");
  if (jobs != nullptr && jobs->is_list()) jobs->refuse("write [jobs.NAME] above each job");
  const std::vector<Field> tables =
      jobs != nullptr ? data::entries_up_to(*jobs, most_kinds) : std::vector<Field>();
  for (const Field& table : tables) reader.read_type(table);
  for_each_table(file, "arrivals", [&](const Field& table) { reader.read_arrival(table); });
  Feasibility feasibility(scene, board);
  for (const Field& table : tables) {
    for (std::size_t index = 0; const Field& step : table["steps"].items())
      feasibility.check(board.types.at(table.key()), index++, step);
  }
}

}  // namespace conatus::world
