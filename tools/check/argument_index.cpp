#include "tools/check/argument_index.h"

#include <absl/hash/hash.h>

#include <algorithm>

namespace conatus::engine::check {
namespace {

bool is_wildcard(const Node& node) { return is_open_term(node) || node.has_tail; }

void add_outline(const Node& term, std::string& outline) {
  outline += '(';
  for (const Node& part : term.children)
    is_wildcard(part) ? void(outline += '_') : add_outline(part, outline);
  outline += ')';
}

// Hashes the parts of `term` where `example` has no wildcard. Gives false if `term` has one there.
bool hash_constants(const Node& example, const Node& term, std::size_t& hash) {
  hash = absl::HashOf(hash, term.children.size());
  if (example.children.size() != term.children.size()) return true;
  for (std::size_t index = 0; index < term.children.size(); ++index) {
    if (is_wildcard(example.children[index])) continue;
    const Node& part = term.children[index];
    hash = absl::HashOf(hash, part.text, part.number);
    if (is_wildcard(part) || !hash_constants(example.children[index], part, hash)) return false;
  }
  return true;
}

}  // namespace

void ArgumentIndex::add(const Node& literal, std::size_t id) {
  std::string outline;
  add_outline(literal, outline);
  Group& group = groups_.try_emplace(outline, Group{&literal}).first->second;
  std::size_t hash = 0;
  hash_constants(literal, literal, hash);
  group.all.push_back(id);
  group.by_constants[hash].push_back(id);
}

bool ArgumentIndex::any_of(const Node& literal, Match match,
                           absl::FunctionRef<bool(std::size_t)> holds) const {
  return std::ranges::any_of(groups_, [&](const auto& entry) {
    const Group& group = entry.second;
    std::size_t hash = 0;
    if (!hash_constants(*group.example, literal, hash))
      return match == Match::may_unify && std::ranges::any_of(group.all, holds);
    const auto found = group.by_constants.find(hash);
    return found != group.by_constants.end() && std::ranges::any_of(found->second, holds);
  });
}

}  // namespace conatus::engine::check
