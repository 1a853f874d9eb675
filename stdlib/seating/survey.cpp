#include "stdlib/seating/survey.h"

#include <algorithm>
#include <limits>

namespace conatus::seating {

bool Occupancy::has_friend_of(const Person& person) const {
  return std::ranges::any_of(
      sitters, [&](const std::string& name) { return person.friends.contains(name); });
}

Survey::Survey(const Layout& layout, const Settings& settings, std::vector<Occupancy> occupancy,
               std::vector<const Person*> people, std::size_t size)
    : layout_(&layout),
      settings_(&settings),
      occupancy_(std::move(occupancy)),
      people_(std::move(people)),
      size_(size) {}

bool Survey::is_eligible(std::size_t table) const {
  const Occupancy& use = occupancy_[table];
  if (use.places + size_ > layout_->tables[table].chairs.size()) return false;
  if (use.places == 0) return true;
  return settings_->is_extended() &&
         std::ranges::any_of(people_, [&](const Person* each) { return use.has_friend_of(*each); });
}

std::vector<Rating> Survey::ranking(const std::vector<const Person*>& judges) const {
  std::vector<Rating> ratings;
  for (std::size_t table = 0; table < occupancy_.size(); ++table) {
    if (!is_eligible(table)) continue;
    double sum = 0;
    for (const Person* judge : judges) sum += value(table, *judge);
    ratings.push_back({table, sum});
  }
  std::ranges::sort(ratings, {},
                    [](const Rating& each) { return std::pair(-each.value, each.table); });
  return ratings;
}

double Survey::value(std::size_t table, const Person& person) const {
  const Table& place = layout_->tables[table];
  const bool joins_friend = occupancy_[table].places > 0;
  const bool fits = joins_friend || place.chairs.size() == size_;
  double worth = affinity(person.traits, place.features(), settings_->affinities);
  if (settings_->is_extended()) worth += settings_->beta * location(table, person);
  return worth * (fits ? settings_->exact_fit : settings_->loose_fit);
}

// The weighted mean of the seven location factors.
double Survey::location(std::size_t table, const Person& person) const {
  const Table& place = layout_->tables[table];
  const Factors factors = {std::min(1.0, place.gap / settings_->spacing_range),
                           place.view,
                           place.is_outdoors ? settings_->weather : 1 - settings_->weather,
                           1 - place.remoteness,
                           std::min(1.0, distance_to_others(table) / settings_->neighbour_range),
                           place.access};
  double weight = size_ == 1 ? settings_->friend_weight_alone : settings_->friend_weight_group;
  double sum = occupancy_[table].has_friend_of(person) ? weight : 0;
  for (std::size_t index = 0; index < factors.size(); ++index) {
    sum += settings_->weights[index] * factors[index];
    weight += settings_->weights[index];
  }
  return weight > 0 ? sum / weight : 0;
}

double Survey::distance_to_others(std::size_t table) const {
  const std::vector<Table>& tables = layout_->tables;
  double nearest = std::numeric_limits<double>::infinity();
  for (std::size_t other = 0; other < tables.size(); ++other) {
    if (other != table && occupancy_[other].places > 0)
      nearest = std::min(nearest, distance(tables[table].position, tables[other].position));
  }
  return nearest;
}

Value ranking_term(const Layout& layout, const std::vector<Rating>& ranking) {
  std::vector<Value> items;
  items.reserve(ranking.size());
  for (const Rating& each : ranking)
    items.push_back(literal("value", layout.tables[each.table].name, each.value));
  return Value::list(std::move(items));
}

}  // namespace conatus::seating
