#include "stdlib/space/published.h"

#include <cmath>

namespace conatus::space {
namespace {

void check_key(View key) {
  if (key.atom().empty()) throw Error("Key needs an atom, but got " + key.to_string());
}

}  // namespace

void Totals::add(double number) {
  ++count;
  sum += number;
  least = std::isnan(number) ? number : std::min(least, number);
  most = std::isnan(number) ? number : std::max(most, number);
}

bool Column::set(Slot slot, Shown value) {
  const Shown old = at(slot);
  if (old == value) return false;
  if (slot >= values_.size()) values_.resize(std::size_t{slot} + 1);
  values_[slot] = value;
  if (old.label != Shown::nothing) --filled_;
  if (value.label != Shown::nothing) ++filled_;
  if (old.label < Shown::numeric && --counts_[old.label] == 0) counts_.erase(old.label);
  if (value.label < Shown::numeric) ++counts_[value.label];
  totals_.reset();
  sorted_numbers_.reset();
  return true;
}

std::size_t Column::count(Shown wanted) const {
  if (wanted.label != Shown::numeric) {
    const auto found = counts_.find(wanted.label);
    return found != counts_.end() ? found->second : 0;
  }
  const std::scoped_lock lock(mutex_);
  if (!sorted_numbers_) {
    std::vector<double>& numbers = sorted_numbers_.emplace();
    for (const Shown& each : values_) {
      if (each.label == Shown::numeric && !std::isnan(each.number)) numbers.push_back(each.number);
    }
    std::ranges::sort(numbers);
  }
  return std::isnan(wanted.number)
             ? 0
             : std::ranges::equal_range(*sorted_numbers_, wanted.number).size();
}

Totals Column::totals() const {
  const std::scoped_lock lock(mutex_);
  if (!totals_) {
    Totals& totals = totals_.emplace();
    for (const Shown& each : values_) {
      if (each.label == Shown::numeric) totals.add(each.number);
    }
  }
  return *totals_;
}

void Published::request(Slot slot, View key, std::optional<View> value) {
  Shown shown;
  if (value) {
    shown = value->kind() == View::Kind::number ? Shown{Shown::numeric, value->number()}
                                                : Shown{labels_.add(*value)};
  }
  requests_.add({slot, label_of_key(key), shown});
}

const Column* Published::column(View key) const {
  const std::optional<Label> label = keys_.find(key);
  if (!label) check_key(key);
  return label && *label < columns_.size() ? columns_[*label].get() : nullptr;
}

std::optional<Shown> Published::find(View value) const {
  if (value.kind() == View::Kind::number) return Shown{Shown::numeric, value.number()};
  const std::optional<Label> label = labels_.find(value);
  return label ? std::optional(Shown{*label}) : std::nullopt;
}

Label Published::label_of_key(View key) {
  check_key(key);
  return keys_.add(key);
}

Value Published::value_of(Shown shown) const {
  return shown.label == Shown::numeric ? Value(shown.number) : labels_.term_of(shown.label);
}

std::vector<Published::Change> Published::commit(Members& members) {
  keys_.commit();
  labels_.commit();
  if (const std::size_t cells = keys_.size() * members.size(); cells > charged_cells_)
    memory_.add((cells - std::exchange(charged_cells_, cells)) * sizeof(Shown));
  while (columns_.size() < keys_.size()) columns_.push_back(std::make_unique<Column>());
  std::vector<Change> changes = requests_.take_unordered(members);
  std::size_t kept = 0;
  for (const Change& each : changes) {
    members.mark_present(each.slot);
    if (columns_[each.key]->set(each.slot, each.value)) changes[kept++] = each;
  }
  changes.resize(kept);
  if (labels_.is_crowded()) forget_unused_labels();
  return changes;
}

void Published::forget_unused_labels() {
  std::vector<bool> is_used(labels_.size());
  for (const std::unique_ptr<Column>& column : columns_) {
    for (const Shown& each : column->values()) {
      if (each.label < Shown::numeric) is_used[each.label] = true;
    }
  }
  labels_.keep_only(is_used);
}

void Published::remove(Slot slot) {
  for (const std::unique_ptr<Column>& column : columns_) column->set(slot, {});
}

std::map<std::string, const Column*> Published::by_key() const {
  std::map<std::string, const Column*> named;
  for (Label key = 0; key < columns_.size(); ++key) {
    if (columns_[key]->filled() > 0) named[keys_.term_of(key).to_string()] = columns_[key].get();
  }
  return named;
}

void Published::archive(Archive& state, const Members& members) {
  const auto is_sound = [&](const Shown& value) {
    return value.label >= Shown::numeric || value.label < labels_.size();
  };
  std::vector<std::vector<Shown>> columns;
  columns.reserve(columns_.size());
  for (const std::unique_ptr<Column>& column : columns_) columns.push_back(column->values());
  state(keys_, labels_, columns);
  requests_.archive(state, members, [&](const Change& each) {
    return each.key < keys_.size() && is_sound(each.value);
  });
  if (!state.is_restoring()) return;
  state.require(columns.size() <= keys_.size());
  columns_.clear();
  for (const std::vector<Shown>& values : columns) {
    state.require(values.size() <= members.size() && std::ranges::all_of(values, is_sound));
    Column& column = *columns_.emplace_back(std::make_unique<Column>());
    for (Slot slot = 0; slot < values.size(); ++slot) column.set(slot, values[slot]);
  }
}

}  // namespace conatus::space
