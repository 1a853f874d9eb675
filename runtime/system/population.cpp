#include "runtime/system/population.h"

#include <fmt/format.h>

namespace conatus::engine {

Population::~Population() {
  while (oldest_ != nullptr) delete std::exchange(oldest_, oldest_->newer);
}

Member& Population::enter(Member& member) {
  by_name_.emplace(member.name().word(), &member);
  member.number = ++last_number_;
  return member;
}

void Population::strike(const Member& member) {
  by_name_.erase(member.name().word());
  last_suffix_.erase(member.name().word());
}

Resident& Population::add(std::unique_ptr<Resident> agent) {
  enter(*agent);
  agent->older = newest_;
  (newest_ != nullptr ? newest_->newer : oldest_) = agent.get();
  newest_ = agent.release();
  return *newest_;
}

std::unique_ptr<Resident> Population::remove(Resident& agent) {
  strike(agent);
  (agent.older != nullptr ? agent.older->newer : oldest_) = agent.newer;
  (agent.newer != nullptr ? agent.newer->older : newest_) = agent.older;
  return std::unique_ptr<Resident>(&agent);
}

Member* Population::find_by_text(const Term& name) const {
  const Term& core = core_of(name);
  if (!core.is_atom() && !core.is_string()) return nullptr;
  std::string_view text = core.text();
  if (core.is_atom() && text.size() >= 2 && text.starts_with('\''))
    text = text.substr(1, text.size() - 2);
  const auto found = by_name_.find(Term::existing_atom(text).word());
  return found != by_name_.end() ? found->second : nullptr;
}

Term Population::free_name(std::string_view wanted) {
  Term name = Term::atom(wanted);
  if (!by_name_.contains(name.word())) return name;
  std::uint64_t& suffix = last_suffix_[name.word()];
  do {
    name = Term::atom(fmt::format("{}_{}", wanted, ++suffix));
  } while (by_name_.contains(name.word()));
  return name;
}

}  // namespace conatus::engine
