// How a room looks to a party at one moment: which tables it may take, and what each is worth.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "stdlib/seating/layout.h"
#include "stdlib/seating/person.h"
#include "stdlib/seating/settings.h"

namespace conatus::seating {

// The use of one table.
struct Occupancy {
  std::size_t places = 0;  // Chairs that are sat on or kept.
  std::vector<std::string> sitters;

  [[nodiscard]] bool has_friend_of(const Person& person) const;
};

struct Rating {
  std::size_t table = 0;
  double value = 0;
};

class Survey {
 public:
  // `people` are those present of a party of `size`. A friend of any of them opens a table to all.
  Survey(const Layout& layout, const Settings& settings, std::vector<Occupancy> occupancy,
         std::vector<const Person*> people, std::size_t size);

  [[nodiscard]] bool is_eligible(std::size_t table) const;
  // The eligible tables by the sum of their values to `judges`: the best first, and ties in the
  // order of declaration.
  [[nodiscard]] std::vector<Rating> ranking(const std::vector<const Person*>& judges) const;

 private:
  [[nodiscard]] double value(std::size_t table, const Person& person) const;
  [[nodiscard]] double location(std::size_t table, const Person& person) const;
  [[nodiscard]] double distance_to_others(std::size_t table) const;

  const Layout* layout_;
  const Settings* settings_;
  std::vector<Occupancy> occupancy_;
  std::vector<const Person*> people_;
  std::size_t size_;
};

// As a list of value(Table, Value).
[[nodiscard]] Value ranking_term(const Layout& layout, const std::vector<Rating>& ranking);

}  // namespace conatus::seating
