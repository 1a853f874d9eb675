#include "tools/viewer/message_log.h"

#include <algorithm>
#include <utility>

namespace conatus::engine::viewer {
namespace {

std::size_t bytes_of(const MessageLog::Letter& letter) {
  return sizeof letter + letter.sender.label.size() + letter.receiver.label.size() +
         letter.performative.size() + letter.content.size();
}

}  // namespace

void MessageLog::add(Letter letter) {
  constexpr std::size_t most_bytes = 32U << 20U;
  if (std::exchange(last_number_, letter.number) >= letter.number) cut_from(letter.number);
  const auto shared = std::make_shared<const Letter>(std::move(letter));
  const auto file_under = [&](std::uint64_t agent) {
    Correspondence& own = by_agent_[agent];
    own.letters.push_back(shared);
    own.bytes += bytes_of(*shared);
    bytes_ += bytes_of(*shared);
  };
  file_under(shared->receiver.id);
  if (shared->sender.id != shared->receiver.id) file_under(shared->sender.id);
  if (bytes_ <= most_bytes) return;
  while (bytes_ > most_bytes / 4 * 3) halve_longest();
}

void MessageLog::halve_longest() {
  std::size_t most = 0;
  for (const auto& [agent, own] : by_agent_) most = std::max(most, own.bytes / 2);
  for (auto& [agent, own] : by_agent_) {
    auto kept = own.letters.begin();
    for (; own.bytes > most; ++kept, ++own.dropped) {
      own.bytes -= bytes_of(**kept);
      bytes_ -= bytes_of(**kept);
    }
    own.letters.erase(own.letters.begin(), kept);
  }
}

void MessageLog::cut_from(std::uint64_t number) {
  for (auto& [agent, own] : by_agent_) {
    for (; !own.letters.empty() && own.letters.back()->number >= number; own.letters.pop_back()) {
      own.bytes -= bytes_of(*own.letters.back());
      bytes_ -= bytes_of(*own.letters.back());
    }
  }
}

void MessageLog::forget(std::uint64_t agent) {
  bytes_ -= of(agent).bytes;
  by_agent_.erase(agent);
}

const MessageLog::Correspondence& MessageLog::of(std::uint64_t agent) const {
  static const Correspondence none;
  const auto found = by_agent_.find(agent);
  return found != by_agent_.end() ? found->second : none;
}

std::vector<const MessageLog::Letter*> MessageLog::latest(std::uint64_t last,
                                                          std::uint64_t count) const {
  const std::uint64_t before = last - std::min(last, count);
  std::vector<const Letter*> found(static_cast<std::size_t>(last - before));
  for (const auto& [agent, own] : by_agent_) {
    for (auto each = std::ranges::upper_bound(own.letters, before, {}, &Letter::number);
         each != own.letters.end() && (*each)->number <= last; ++each)
      found[static_cast<std::size_t>((*each)->number - before - 1)] = each->get();
  }
  std::erase(found, nullptr);
  return found;
}

}  // namespace conatus::engine::viewer
