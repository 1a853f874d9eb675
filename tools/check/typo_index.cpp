#include "tools/check/typo_index.h"

#include <ranges>
#include <vector>

#include "tools/check/lexical.h"

namespace conatus::engine::check {
namespace {

// Of the name, and of it without each character. Each is a polynomial, got from the one before.
std::vector<std::uint64_t> hashes_near(std::string_view name) {
  constexpr std::uint64_t base = 0x9E3779B97F4A7C15;
  const auto code = [](char byte) { return std::uint64_t{static_cast<unsigned char>(byte)}; };
  if (name.empty()) return {0};
  std::uint64_t hash = 0;
  for (const char byte : std::views::reverse(name.substr(1))) hash = (hash * base) + code(byte);
  std::vector<std::uint64_t> hashes = {(hash * base) + code(name[0]), hash};
  std::uint64_t power = 1;
  for (std::size_t index = 1; index < name.size(); ++index, power *= base) {
    hash += (code(name[index - 1]) - code(name[index])) * power;
    if (hash != hashes.back()) hashes.push_back(hash);
  }
  return hashes;
}

}  // namespace

void TypoIndex::add(std::string_view name) {
  for (const std::uint64_t hash : hashes_near(name)) names_.emplace(hash, name);
}

std::set<std::string_view> TypoIndex::typos_of(std::string_view name) const {
  std::set<std::string_view> found;
  for (const std::uint64_t hash : hashes_near(name)) {
    const auto [first, last] = names_.equal_range(hash);
    for (const auto& [key, other] : std::ranges::subrange(first, last))
      if (other != name && is_typo_of(name, other)) found.insert(other);
  }
  return found;
}

}  // namespace conatus::engine::check
