#include "tools/cluster/placement.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace conatus::engine::cluster {

// `at` gives a rank's number, or else a name such as Jason's containers have. Names are numbered as
// they appear. Both wrap round, so that a project runs on any number of ranks.
void Placement::expect(const std::vector<syntax::AgentDeclaration>& declarations) {
  std::map<std::string, std::uint64_t> names;
  for (const syntax::AgentDeclaration& each : declarations) {
    if (each.count == 0) continue;
    Group& group = expected_.emplace_back(each.count);
    if (each.at.empty()) {
      unpinned_ += each.count;
      continue;
    }
    std::uint64_t number = 0;
    const char* end = each.at.data() + each.at.size();
    const std::from_chars_result read = std::from_chars(each.at.data(), end, number);
    if (read.ptr != end || read.ec != std::errc())
      number = names.try_emplace(each.at, names.size()).first->second;
    group.pin = static_cast<int>(number % counts_.size());
  }
}

int Placement::next() {
  if (expected_.empty())
    return static_cast<int>(std::ranges::min_element(counts_) - counts_.begin());
  const std::optional<int> pin = expected_.front().pin;
  if (--expected_.front().left == 0) expected_.pop_front();
  return pin ? *pin : static_cast<int>(unpinned_placed_++ * counts_.size() / unpinned_);
}

}  // namespace conatus::engine::cluster
