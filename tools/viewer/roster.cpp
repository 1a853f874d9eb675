#include "tools/viewer/roster.h"

#include <fmt/format.h>

#include <ranges>

#include "runtime/term/text.h"

namespace conatus::engine::viewer {
namespace {

// Zero for one that has never been killed.
std::size_t bytes_of(const Roster::Entry& entry) {
  if (entry.last.activity.empty()) return 0;
  std::size_t bytes = sizeof entry + entry.name.size() + entry.last.activity.size();
  for (const inspect::BeliefView& belief : entry.last.beliefs)
    bytes += sizeof belief + belief.text.size() + (belief.sources.size() * sizeof(std::string));
  return bytes;
}

}  // namespace

std::string Roster::Entry::label() const {
  return ordinal == 1 ? name : fmt::format("{} ({})", name, ordinal);
}

void Roster::add(Agent& agent) {
  const std::string name(agent.name().text());
  const Entry* earlier = latest_named(name);
  Entry& entry = entries_[agent.number];
  killed_bytes_ -= bytes_of(entry);
  entry = {agent.number,   name,   earlier != nullptr ? earlier->ordinal + 1 : 1,
           role_of(agent), &agent, std::move(entry.last)};
  killed_bytes_ += bytes_of(entry);
  latest_ids_[name] = agent.number;
  last_id_ = std::max(last_id_, agent.number);
}

std::vector<std::uint64_t> Roster::retire(const Agent& agent, LastState last) {
  constexpr std::size_t most_bytes = 128U << 20U;
  Entry& entry = entries_.at(agent.number);
  if (bytes_of(entry) == 0) killed_.push_back(entry.id);
  killed_bytes_ -= bytes_of(entry);
  entry.agent = nullptr;
  entry.last = std::move(last);
  killed_bytes_ += bytes_of(entry);
  std::vector<std::uint64_t> forgotten;
  for (; killed_bytes_ > most_bytes && killed_.size() > 1; killed_.pop_front()) {
    Entry& oldest = entries_.at(killed_.front());
    killed_bytes_ -= bytes_of(oldest);
    oldest.last = {};
    if (oldest.agent != nullptr) continue;
    if (latest_named(oldest.name) == &oldest) latest_ids_.erase(oldest.name);
    entries_.erase(forgotten.emplace_back(oldest.id));
  }
  return forgotten;
}

void Roster::rewind(const Population& population) {
  last_id_ = population.ever_created();
  latest_ids_.clear();
  for (auto& [id, entry] : entries_) {
    entry.agent = nullptr;
    if (id <= last_id_) latest_ids_[entry.name] = id;
  }
  for (Agent& agent : population.agents()) {
    const auto known = entries_.find(agent.number);
    known != entries_.end() ? void(known->second.agent = &agent) : add(agent);
  }
}

const Roster::Entry* Roster::find(std::uint64_t id) const {
  const auto found = entries_.find(id);
  return found != entries_.end() && id <= last_id_ ? &found->second : nullptr;
}

const Roster::Entry* Roster::latest_named(std::string_view name) const {
  const auto found = latest_ids_.find(name);
  return found != latest_ids_.end() ? find(found->second) : nullptr;
}

inspect::Excerpt<const Roster::Entry*> Roster::search(const std::string& text,
                                                      std::size_t limit) const {
  const std::string wanted = lower_case(text);
  std::vector<const Entry*> named;
  inspect::Excerpt<const Entry*> found;
  const auto consider = [&](const Entry& entry) {
    if (!wanted.empty() && lower_case(entry.label()).find(wanted) == std::string::npos) return;
    ++found.total;
    auto& list = !wanted.empty() && lower_case(entry.name) == wanted ? named : found.items;
    if (list.size() < limit) list.push_back(&entry);
  };
  for (const auto& [id, entry] : entries_) {
    if (entry.agent != nullptr) consider(entry);
  }
  for (const std::uint64_t id : std::views::reverse(killed_)) {
    if (const Entry* entry = find(id); entry != nullptr && entry->agent == nullptr)
      consider(*entry);
  }
  found.items.insert(found.items.begin(), named.begin(), named.end());
  found.items.resize(std::min(found.items.size(), limit));
  return found;
}

}  // namespace conatus::engine::viewer
