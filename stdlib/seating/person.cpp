#include "stdlib/seating/person.h"

namespace conatus::seating {

Traits read_traits(const Property& profile) {
  if (!profile.is_word()) return profile.numbers(trait_names, 0, 1);
  constexpr std::array<Traits, 4> stock = {
      {{0.5, 0.9, 0.1}, {1, 0.3, 0}, {0.1, 0, 1}, neutral_traits}};
  return stock.at(profile.choice({"selfconscious", "private", "barfly", "neutral"}));
}

Person read_person(const Value& terms) {
  const Property given = Property::from_terms("person", terms);
  given.allow_only({"profile", "dominance", "extroversion", "friends"});
  Person person;
  if (const Property* profile = given.find("profile")) person.traits = read_traits(*profile);
  if (const Property* dominance = given.find("dominance")) person.dominance = dominance->fraction();
  if (const Property* extroversion = given.find("extroversion"))
    person.extroversion = extroversion->fraction();
  if (const Property* friends = given.find("friends")) {
    for (std::string& name : friends->words()) person.friends.insert(std::move(name));
  }
  return person;
}

}  // namespace conatus::seating
