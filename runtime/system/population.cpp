#include "runtime/system/population.h"

#include <fmt/format.h>

namespace conatus::engine {
namespace {

void destroy_member(Member* member) {
  member->is_remote ? delete static_cast<RemoteAgent*>(member) : delete static_cast<Agent*>(member);
}

}  // namespace

Population::~Population() {
  std::ranges::for_each(dead_, destroy_member);
  while (oldest_ != nullptr) destroy_member(std::exchange(oldest_, oldest_->newer));
}

void Population::require_room(std::uint64_t count) const {
  if (size() + count > options_->limits.agents)
    throw LimitError("there would be too many agents", options_->limits, &Limits::agents);
  meter::check_memory(count * sizeof(Agent));
}

Member& Population::create(std::string_view name, const Program& program,
                           const AgentOptions& options, bool stays_here, bool is_initial) {
  Term unique = free_name(name);
  Member* member = nullptr;
  if (const std::optional<int> rank = ports_->replication->place(stays_here)) {
    member = new RemoteAgent(std::move(unique), *rank);
  } else {
    // The number keeps an agent from repeating the draws of an earlier one of the same name.
    const std::uint64_t seed = scramble(scramble(options_->seed + (is_initial ? 0 : last_number_)) ^
                                        stable_hash(unique.text()));
    auto* agent = new Agent(*host_, std::move(unique), program, options, seed);
    ++program.users;
    member = agent;
  }
  member->number = ++last_number_;
  link(*member);
  if (by_number_) by_number_->emplace(member->number, member);
  ports_->replication->joined(*member, name, program);
  tell_environment(*member, program, &EnvironmentPort::joined);
  return *member;
}

void Population::link(Member& member) {
  member.older = newest_;
  (newest_ != nullptr ? newest_->newer : oldest_) = &member;
  newest_ = &member;
  by_name_.emplace(member.name().word(), &member);
  cache_[cache_index(member.name())] = &member;
}

void Population::remove(Member& member) {
  member.is_dead = true;
  ports_->replication->left(member);
  tell_environment(member, programs_->empty(), &EnvironmentPort::left);
  by_name_.erase(member.name().word());
  if (by_number_) by_number_->erase(member.number);
  if (Member*& cached = cache_[cache_index(member.name())]; cached == &member) cached = nullptr;
  last_suffix_.erase(member.name().word());
  (member.older != nullptr ? member.older->newer : oldest_) = member.newer;
  (member.newer != nullptr ? member.newer->older : newest_) = member.older;
  dead_.push_back(&member);
}

void Population::free_dead() {
  for (Member* member : std::exchange(dead_, {})) {
    ports_->replication->forget(*member);
    if (const Agent* agent = as_local(member)) programs_->release(*agent);
    destroy_member(member);
  }
}

// For a remote agent it is shown a new one with the same name and program.
void Population::tell_environment(Member& member, const Program& program,
                                  void (EnvironmentPort::*news)(Agent&)) {
  if (Agent* agent = as_local(&member)) return (ports_->environment->*news)(*agent);
  Agent proxy(*host_, member.name(), program, programs_->default_options(), 0);
  (ports_->environment->*news)(proxy);
}

void Population::index_numbers() const {
  by_number_.emplace();
  for (Member& member : members()) by_number_->emplace(member.number, &member);
}

Member* Population::look_up(const Term& name) const {
  if (const auto found = by_name_.find(name.word()); found != by_name_.end()) return found->second;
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
