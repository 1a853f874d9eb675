#include "runtime/system/directory.h"

namespace conatus::engine {

bool Directory::Lists::add(const Service& service, const Term& agent) {
  const Name name(service);
  if (!by_agent_.emplace(std::pair(agent.word(), name), ++last_entry_).second) return false;
  by_service_.emplace(std::pair(name, last_entry_), agent);
  return true;
}

void Directory::Lists::remove(const Service& service, const Term& agent) {
  const Name name(service);
  if (const auto entry = by_agent_.extract(std::pair(agent.word(), name)))
    by_service_.erase(std::pair(name, entry.mapped()));
}

void Directory::Lists::forget(const Term& agent) {
  auto entry = by_agent_.lower_bound({agent.word(), {}});
  while (entry != by_agent_.end() && entry->first.first == agent.word()) {
    by_service_.erase(std::pair(entry->first.second, entry->second));
    entry = by_agent_.erase(entry);
  }
}

std::vector<Term> Directory::Lists::agents(const Service& service) const {
  const Name name(service);
  std::vector<Term> found;
  for (auto entry = by_service_.lower_bound({name, 0});
       entry != by_service_.end() && entry->first.first == name; ++entry) {
    found.push_back(entry->second);
  }
  return found;
}

}  // namespace conatus::engine
