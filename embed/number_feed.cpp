#include "embed/number_feed.h"

#include <algorithm>

#include "runtime/agent/updates.h"
#include "runtime/interface/translator.h"
#include "runtime/platform/compiler.h"

namespace conatus::engine {

NumberFeed::NumberFeed(const Term& pattern, std::size_t width)
    : pattern_(&pattern),
      is_flat_(pattern.is_structure() &&
               std::ranges::all_of(arguments_of(pattern), [&](const Term& argument) {
                 return argument.is_slot() ? argument.slot_index() < width : argument.is_constant();
               })) {}

bool NumberFeed::begin(System& system, Change change, std::size_t keys, std::size_t count) {
  if (!is_flat_ || keys > 0 || (change != Change::set_percept && change != Change::set_belief) ||
      system.options().clock != ClockKind::game || system.options().monitor != nullptr ||
      system.is_running())
    return false;
  if (counts_ != system.scheduler().change_counts() || change_ != change) rows_.clear();
  system_ = &system;
  change_ = change;
  counts_ = system.scheduler().change_counts();
  if (rows_.size() < count) rows_.resize(count);
  return true;
}

std::optional<bool> NumberFeed::set(std::size_t index, AgentId agent,
                                    std::span<const double> numbers) {
  constexpr std::size_t rows_ahead = 16;
  if (index + rows_ahead < rows_.size()) platform::prefetch(rows_[index + rows_ahead].literal);
  Row& row = rows_[index];
  const std::uint32_t changes = counts_->of(static_cast<std::uint64_t>(agent));
  if (row.agent != agent || row.changes != changes || row.literal == nullptr)
    row = {agent, find_literal(agent), changes};
  if (row.literal == nullptr || row.literal->references != 1) return std::nullopt;
  bool has_changed = false;
  Term* part = row.literal->begin();
  for (const Term& argument : arguments_of(*pattern_)) {
    ++part;
    if (!argument.is_slot()) continue;
    Term number = engine::number_term(numbers[argument.slot_index()]);
    if (number.is(*part) || number.number() == part->number()) continue;
    part->fill(std::move(number));
    has_changed = true;
  }
  return has_changed;
}

Compound* NumberFeed::find_literal(AgentId id) const {
  Agent* agent = as_local(system_->population().find_numbered(static_cast<std::uint64_t>(id)));
  const Key key(*pattern_);
  if (agent == nullptr || updates::may_notice(*agent, key)) return nullptr;
  Compound* literal = agent->beliefs().only_structure(
      key, change_ == Change::set_percept ? known("percept") : known("self"));
  const auto fits = [](const Term& wanted, const Term& part) {
    return wanted.is_slot() ? part.is_number() : equal(wanted, part);
  };
  return literal != nullptr &&
                 std::ranges::equal(pattern_->compound().parts(), literal->parts(), fits)
             ? literal
             : nullptr;
}

}  // namespace conatus::engine
