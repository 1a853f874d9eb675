#include "stdlib/jobs/jobs.h"

#include <algorithm>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

std::string key_of(const Job& job) { return "job " + std::to_string(job.number) + " "; }

Value fact_of(const Job& job) {
  return literal("job", job.term, job.priority,
                 std::isinf(job.due) ? Value(Atom{"none"}) : job.due);
}

// Whether its unfinished steps will take more of that class than it has.
bool lacks(const Job& job, const Class& made) {
  std::ptrdiff_t wanted = -std::ranges::count(job.products, &made, &Thing::kind);
  for (const Step& step : job.steps) {
    if (step.stage == Step::Stage::done) continue;
    wanted += std::ranges::count_if(step.type->takes, [&](const StepType::Input& input) {
      return input.is_own && made.is_a(input.kind->name);
    });
  }
  return wanted > 0;
}

}  // namespace

void Jobs::show_types() {
  if (board_->types.empty()) return;
  senses_->show(Percept::jobs_done, "", literal("jobs_done", 0));
  record_types();
}

void Jobs::record_types() {
  for (const auto& [name, type] : board_->types) {
    for (const StepType& step : type.steps) {
      std::vector<Value> earlier;
      earlier.reserve(step.after.size());
      for (const std::size_t each : step.after) earlier.emplace_back(Atom{type.steps[each].name});
      const Value site = Atom{step.at.kind == Site::Kind::none ? "none" : step.at.name};
      senses_->record(
          literal("step_type", Atom{name}, Atom{step.name}, step.skills(), site, earlier));
    }
  }
}

Job& Jobs::post(const JobRequest& request, data::RandomStream random) {
  constexpr std::size_t most_open = 1'000'000;
  if (board_->jobs.size() >= most_open)
    throw Error("a million jobs are open, so work comes faster than it can be done");
  const JobType& type = *request.type;
  const std::size_t number = ++last_job_;
  const Value client = request.client != nullptr
                           ? request.client->term
                           : Value(Atom{request.poster.empty() ? "none" : request.poster});
  Job& job = board_->jobs[number] = {.number = number,
                                     .type = &type,
                                     .term = literal("job", number, Atom{type.name}, client),
                                     .client = request.client,
                                     .poster = request.poster,
                                     .priority = request.priority.value_or(type.priority),
                                     .arrived = scene_->now(),
                                     .due = scene_->now() + request.due.value_or(type.due),
                                     .unfinished = type.steps.size()};
  if (job.client != nullptr) board_->by_client.emplace(job.client, number);
  senses_->record(fact_of(job));
  senses_->show_to(job.poster, key_of(job), literal("posted", job.term, Atom{"open"}));
  job.steps.reserve(type.steps.size());
  for (const StepType& each : type.steps) {
    // So that changing one step's time leaves the others' as they were.
    data::RandomStream own = random.branch(each.name);
    Step& step = job.steps.emplace_back(Step{.job = &job,
                                             .type = &each,
                                             .term = literal("step", job.term, Atom{each.name}),
                                             .seconds = std::min(each.time.draw(own), longest_time),
                                             .unfinished_before = each.after.size()});
    set_stage(step, each.after.empty() ? Step::Stage::ready : Step::Stage::later);
  }
  return job;
}

Job& Jobs::post(const Value& kind, const Value& options, const std::string& poster) {
  const bool is_name = kind.kind() == Value::Kind::literal && kind.size() == 0;
  const auto type = is_name ? board_->types.find(kind.text()) : board_->types.end();
  require(type != board_->types.end(), "not_a_job", kind);
  require(options.kind() == Value::Kind::list, "not_a_list", options);
  JobRequest request = {&type->second, scene_->named(poster), poster};
  for (const Value& option : options.items()) {
    if (option.is("client", 1)) {
      request.client = &object(option[0]);
      require(!request.client->kind->is_a("product"), "not_a_client", option[0]);
      continue;
    }
    const bool is_due = option.is("due", 1);
    require((is_due || option.is("priority", 1)) && option[0].kind() == Value::Kind::number &&
                std::isfinite(option[0].number()) && (!is_due || option[0].number() >= 0),
            "not_an_option", option);
    (is_due ? request.due : request.priority) = option[0].number();
  }
  require(request.client != nullptr || !request.type->needs_client(), "no_client", kind);
  return post(request,
              random_.branch(poster).branch(kind.text()).branch(++posted_[{poster, kind.text()}]));
}

void Jobs::set_stage(Step& step, Step::Stage stage) {
  step.stage = stage;
  step.is_deferred = false;
  stage == Step::Stage::ready ? board_->enqueue(step) : board_->dequeue(step);
  senses_->show(Percept::step, key_of(*step.job) + step.type->name,
                literal("step", step.job->term, step.term[1], step.stage_term()));
}

void Jobs::defer(Step& step) {
  board_->dequeue(step);
  if (!std::exchange(step.is_deferred, true)) deferred_.push_back(step.term);
}

void Jobs::recall_deferred() {
  for (const Value& term : std::exchange(deferred_, {})) {
    Step* step = board_->find_step(term);
    if (step != nullptr && std::exchange(step->is_deferred, false)) board_->enqueue(*step);
  }
}

void Jobs::finish(Step& step, Thing* site, const Actor& maker) {
  Job& job = *step.job;
  set_stage(step, Step::Stage::done);
  if (site != nullptr) job.place = scene_->position(*maker.body);
  for (const Class* kind : step.type->makes) make(step, *kind, site, maker);
  for (const std::size_t index : step.type->next) {
    if (--job.steps[index].unfinished_before == 0) set_stage(job.steps[index], Step::Stage::ready);
  }
  recall_deferred();
  if (--job.unfinished > 0) return;
  metrics_->count_done(job);
  senses_->show(Percept::jobs_done, "", literal("jobs_done", metrics_->jobs_done()));
  for (Thing* product : std::exchange(job.products, {})) product->job = nullptr;
  close(job, "done");
  if (!world_->is_traced()) return;
  metrics_->report_so_far([&](const std::string& name, double value) {
    world_->trace(literal("metric", literal("name", Atom{name}), literal("value", value)));
  });
}

// What no later step takes goes to the client who is there, or else becomes stock.
void Jobs::make(Step& step, const Class& kind, Thing* site, const Actor& maker) {
  Job& job = *step.job;
  const bool is_kept = lacks(job, kind);
  const bool has_room = site != nullptr && site->contents.size() < site->capacity() &&
                        (site->actor == nullptr || !is_kept);
  Thing& product =
      objects_->add("", kind, has_room ? site->term : value_of(scene_->position(*maker.body)));
  if (!is_kept) return;
  product.job = &job;
  job.products.push_back(&product);
}

void Jobs::cancel(Job& job) {
  for (const Step& step : job.steps) board_->dequeue(step);
  for (Thing* product : std::exchange(job.products, {})) {
    product->job = nullptr;
    objects_->remove(*product);
  }
  close(job, "cancelled");
}

void Jobs::close(Job& job, const char* outcome) {
  senses_->hide_all(Percept::step, key_of(job));
  senses_->record(literal("job_ended", job.term, Atom{outcome}));
  senses_->show_to(job.poster, key_of(job), literal("posted", job.term, Atom{outcome}));
  const auto [first, last] = board_->by_client.equal_range(job.client);
  const auto own =
      std::find_if(first, last, [&](const auto& each) { return each.second == job.number; });
  if (own != last) board_->by_client.erase(own);
  board_->jobs.erase(std::size_t{job.number});
}

void Jobs::archive(SceneArchive& state) {
  state(random_, posted_, deferred_, last_job_);
  state.require(board_->jobs.empty() || board_->jobs.rbegin()->first <= last_job_);
}

void Jobs::record_present() {
  record_types();
  for (const auto& [number, job] : board_->jobs) senses_->record(fact_of(job));
}

}  // namespace conatus::world
