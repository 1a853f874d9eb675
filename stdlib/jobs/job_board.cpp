#include "stdlib/jobs/job_board.h"

#include <algorithm>
#include <array>

namespace conatus::world {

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
      jobs.find(number > 0 && number < 0x1p53 ? static_cast<std::size_t>(number) : 0);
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

}  // namespace conatus::world
