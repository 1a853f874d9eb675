#include "stdlib/venue/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "stdlib/venue/venue.h"
#include "stdlib/world/fields.h"

namespace conatus::world {
namespace {

struct PerceptHelp {
  std::string_view signature;
  std::string_view help;
};

constexpr std::string_view name_in(std::string_view signature) {
  return signature.substr(0, signature.find('('));
}

constexpr std::size_t arity_in(std::string_view signature) {
  return static_cast<std::size_t>(std::ranges::count(signature, ',')) +
         (signature.ends_with(')') ? 1 : 0);
}

// Those of the topics, in the order of Percept, and then those that only one agent gets.
constexpr auto percept_help = std::to_array<PerceptHelp>({
    {"at(Actor, X, Y)",
     "Where an actor stands. It changes once for each walk, and not along the way."},
    {"present(Actor)", "The actor is in the world."},
    {"gone(Class, Count)", "How many actors of a class have left."},
    {"waiting(Order)", "No worker has claimed the order yet."},
    {"served(Count)", "How many orders have been served."},
    {"user(Resource, Actor)", "The actor is using the resource."},
    {"queue(Resource, Actors)", "Actors lists those who are waiting for the resource."},
    {"free_slots(Resource, Count)", "How many more products the resource can make at once."},
    {"supplies(Resource, Product)", "The resource makes that product."},
    {"count(Container, Count)", "How many things the container holds."},
    {"in(Item, Container)",
     "The item is in the container. An actor perceives this only while the container is near."},
    {"taken(Place, Actor)", "The actor has reserved the place, or is there."},
    {"seated(Actor, Place)", "The actor sits on the place."},
    {"noise(Level)", "The noise around this actor is `high` or `low`."},
    {"in_room(Actor, Room)", "The room that an actor is in."},
    {"object(Name, Class, X, Y)",
     "An object's class and position. Actors and products are left out."},
    {"property(Object, Key, Value)",
     "An object's property that can change, such as a door's `locked`."},
    {"step(Job, Name, Stage)",
     "A step of an unfinished job. Stage is `later`, `ready`, `assigned`, `running` or `done`."},
    {"jobs_done(Count)", "How many jobs have been finished."},
    {"assigned(Step, Site)", "This actor is in the crew of a step, which is to be done at Site."},
    {"chatting(Other)", "This actor is in a chat with Other."},
    {"heard(Speaker, Manner, Words)",
     "The last thing that was said to this actor. Manner is `tell` or `shout`."},
    {"holding(Item)", "This actor carries the product."},
    {"off_shift", "This actor is between shifts."},
    {"offered(Step)", "This actor has been offered the step."},
    {"owns(Order, Stage)", "This actor has claimed the order, which has got as far as Stage."},
    {"place(Place)", "This actor has reserved the place, or is there."},
    {"posted(Job, State)", "This agent posted the job, which is `open`, `done` or `cancelled`."},
    {"tending(Order, Resource)", "This actor has the order in a slot of the resource."},
    {"to_bring(Item)", "This actor must bring the product to the site of its step."},
});

static_assert(std::equal(percept_kinds.begin(), percept_kinds.end(), percept_help.begin(),
                         [](const PerceptKind& kind, const PerceptHelp& each) {
                           return kind.name == name_in(each.signature) &&
                                  kind.arity == arity_in(each.signature);
                         }));

}  // namespace

VocabularyEntry::VocabularyEntry(std::string_view its_signature, std::string its_help)
    : name(name_in(its_signature)),
      arity(arity_in(its_signature)),
      signature(its_signature),
      help(std::move(its_help)) {}

Vocabulary::Vocabulary() {
  for (const Venue::BuiltInAction& each : Venue::built_in_actions())
    actions.emplace_back(each.signature, each.help);
  for (const PerceptHelp& each : percept_help)
    percepts.emplace_back(each.signature, std::string(each.help));
}

void Vocabulary::add_those_of(const data::Field& file) {
  if (const data::Field* tables = file.find("actions")) {
    for (const data::Field& table : tables->entries()) {
      actions.emplace_back(
          table.key() + "(Object)",
          fmt::format("An action of the world file, on an object of the class `{}`.",
                      table["on"].text()));
    }
  }
  for_each_table(file, "relations", [&](const data::Field& table) {
    const std::string signature = table["name"].text() + "(Me, Other)";
    if (std::ranges::count(percepts, signature, &VocabularyEntry::signature) == 0)
      percepts.emplace_back(signature, "A relation of the world file.");
  });
}

}  // namespace conatus::world
