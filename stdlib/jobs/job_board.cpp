#include "stdlib/jobs/job_board.h"

#include <algorithm>
#include <array>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

// With what points back to it from the scene.
void archive_step(SceneArchive& state, Step& step) {
  state(step.stage, step.seconds, step.unfinished_before, step.is_deferred, step.crew, step.inputs,
        step.arrived, step.assigned, step.began, step.attempt);
  state.nullable(step.owner, step.site);
  const bool has_crew = step.stage == Step::Stage::assigned || step.stage == Step::Stage::running;
  state.require(step.stage <= Step::Stage::done && has_crew == !step.crew.empty() &&
                (has_crew || step.attempt == 0));
  for (Actor* worker : step.crew) worker->assignment = &step;
  for (Thing* input : step.inputs) input->step = &step;
  if (step.site != nullptr && state.pass(step.site->step == &step)) step.site->step = &step;
}

}  // namespace

Value StepType::skills() const {
  std::vector<Value> all;
  all.reserve(crew.size());
  for (const std::string& skill : crew) all.emplace_back(Atom{skill.empty() ? "any" : skill});
  return all;
}

bool JobType::needs_client() const {
  return std::ranges::any_of(
      steps, [](const StepType& step) { return step.at.kind == Site::Kind::client; });
}

Step::Rank Step::rank() const { return {-job->priority, job->number, type->number}; }

Value Step::stage_term() const {
  constexpr std::array names = {"later", "ready", "assigned", "running", "done"};
  return Atom{names.at(static_cast<std::size_t>(stage))};
}

Job* JobBoard::find_job(const Value& term) const {
  if (!term.is("job", 3) || term[0].kind() != Value::Kind::number) return nullptr;
  const double number = term[0].number();
  const auto found =
      jobs.find(number > 0 && number < 0x1p32 ? static_cast<std::size_t>(number) : 0);
  return found != jobs.end() && found->second.term == term ? found->second.steps.front().job
                                                           : nullptr;
}

Step* JobBoard::find_step(const Value& term) const {
  Job* job = term.is("step", 2) ? find_job(term[0]) : nullptr;
  if (job == nullptr) return nullptr;
  const auto found = std::ranges::find_if(
      job->steps, [&](const Step& each) { return term[1].is(each.type->name, 0); });
  return found != job->steps.end() ? &*found : nullptr;
}

void JobBoard::dequeue(const Step& step) {
  const auto queue = ready.find(step.type->number);
  if (queue == ready.end()) return;
  queue->second.erase(step.rank());
  if (queue->second.empty()) ready.erase(queue);
}

void JobBoard::archive(SceneArchive& state) {
  state.each_entry(jobs, [&](Job& job) {
    state(job.number, job.term, job.poster, job.priority, job.arrived, job.due, job.began,
          job.place, job.unfinished, job.products);
    state.nullable(job.client);
    if (state.is_restoring()) {
      state.require(job.term.is("job", 3) && job.term[0] == job.number &&
                    types.contains(job.term[1].text()) && jobs.contains(job.number) &&
                    &jobs.at(job.number) == &job && std::isfinite(job.priority));
      job.type = &types.at(job.term[1].text());
      for (const StepType& type : job.type->steps)
        job.steps.push_back({&job, &type, literal("step", job.term, Atom{type.name})});
      if (job.client != nullptr) by_client.emplace(job.client, job.number);
      for (Thing* product : job.products) product->job = &job;
    }
    for (Step& step : job.steps) {
      archive_step(state, step);
      const auto queue = ready.find(step.type->number);
      if (state.pass(queue != ready.end() && queue->second.contains(step.rank()))) enqueue(step);
    }
  });
}

void JobBoard::archive(SceneArchive& state, Step*& step) const {
  step = find_step(state.pass(state.is_restoring() ? Value(0) : step->term));
  state.require(step != nullptr);
}

}  // namespace conatus::world
