#include "runtime/agent/profile.h"

#include <algorithm>
#include <map>

#include "runtime/syntax/diagnostic.h"
#include "runtime/term/print.h"

namespace conatus::engine {
namespace {

std::string name_of(const Code& code) {
  if (code.span.file == nullptr) return "(all together)";
  if (code.source.has_form(Form::plan)) return abridged(code.source[trigger_part]);
  return abridged(code.source.has_form(Form::rule) ? code.source[0] : code.source);
}

}  // namespace

void Profile::before_trying(const Code& code) { ++enter(code).tried; }

void Profile::after_rule_head(const Rule& rule) { ++enter(rule).used; }

// Code with no head is a formula that was in a variable, whose time stays with its caller.
void Profile::after_return(const Code* code) {
  if (code == nullptr) return return_to(0);
  if (!code->head.is_empty()) enter(*code);
}

void Profile::after_selection(Agent& /*agent*/, const Plan* plan) {
  if (plan != nullptr) ++enter(*plan).used;
}

void Profile::before_step(Agent& /*agent*/, const Intention& intention) {
  ++enter(intention.top->plan()).steps;
}

Profile::Row& Profile::enter(const Code& code) {
  const syntax::SourceFile* file = code.span.file;
  const auto [entry, added] =
      row_numbers_.try_emplace({file, file != nullptr ? code.source.word() : 0}, rows_.size());
  if (added) rows_.push_back({.name = name_of(code), .span = code.span});
  return_to(entry->second);
  return rows_[current_];
}

void Profile::return_to(std::size_t row) {
  if (row == current_) return;
  const auto now = std::chrono::steady_clock::now();
  if (current_ != 0) rows_[current_].time += now - since_;
  since_ = now;
  current_ = row;
}

std::vector<Profile::Row> Profile::merge(const std::vector<const Profile*>& profiles) {
  std::vector<Row> parts;
  for (const Profile* profile : profiles)
    parts.insert(parts.end(), profile->rows_.begin() + 1, profile->rows_.end());
  return merge(parts);
}

std::vector<Profile::Row> Profile::merge(const std::vector<Row>& parts) {
  std::map<std::pair<std::string, std::string>, Row> by_place;
  for (const Row& row : parts) {
    Row& total =
        by_place.try_emplace({syntax::describe(row.span), row.name}, Row{row.name, row.span})
            .first->second;
    total.tried += row.tried;
    total.used += row.used;
    total.steps += row.steps;
    total.time += row.time;
  }
  std::vector<Row> rows;
  rows.reserve(by_place.size());
  for (auto& [place, row] : by_place) rows.push_back(std::move(row));
  std::ranges::stable_sort(rows, std::greater(), &Row::time);
  return rows;
}

}  // namespace conatus::engine
