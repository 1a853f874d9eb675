// The actions that every world has. A run, the checker and the help all read this one table.
#include <array>

#include "stdlib/venue/venue.h"

namespace conatus::world {
namespace {

template <auto Rule>
void by_venue(Venue& venue, const Attempt& attempt) {
  (venue.*Rule)(attempt);
}

// Naming the rule's type picks it out from the functions of the same name that hosts call.
template <typename Member>
struct RuleOf;
template <typename Part>
struct RuleOf<Part Venue::*> {
  using Type = void (Part::*)(const Attempt&);
};

template <auto Part, typename RuleOf<decltype(Part)>::Type Rule>
void by_part(Venue& venue, const Attempt& attempt) {
  ((venue.*Part).*Rule)(attempt);
}

}  // namespace

std::span<const Venue::BuiltInAction> Venue::built_in_actions() {
  using enum Needs;
  // A chat does not stop speech, or the work of a machine.
  static constexpr auto all = std::to_array<BuiltInAction>({
      {"add(Class, Where, Name)",
       "Adds an object at [X, Y], or a product to a container. If Name is unbound, the world "
       "chooses a name.",
       by_part<&Venue::objects_, &Objects::add>, nothing},
      {"add(Class, Where, Properties, Name)",
       "Adds an object that has a list of properties, such as [size(2)].",
       by_part<&Venue::objects_, &Objects::add>, nothing},
      {"assign(Step, Crew, Site)",
       "Gives a job's step its site, and a crew with one worker for each skill.",
       by_part<&Venue::crews_, &Crews::assign>, presence},
      {"attend(Order)",
       "Takes an order from its client. The actor must own the order, and be at the client.",
       by_part<&Venue::orders_, &Orders::attend>},
      {"become(Class)", "Gives a body to an agent that the world file does not name.",
       by_part<&Venue::places_, &Places::embody>, nothing},
      {"cancel(Job)", "Cancels a job.", by_venue<&Venue::cancel>, nothing},
      {"chat(Actor)",
       "Chats with another actor. Both stop what they are doing for the `chat_time`.",
       by_part<&Venue::activities_, &Activities::chat>, presence},
      {"claim(Work)",
       "Waits for an order or a job's step that matches Work. The actor becomes the order's owner, "
       "or is offered the step, or is put in its crew.",
       by_part<&Venue::crews_, &Crews::claim>},
      {"consume(Item)", "Uses up a product that the actor holds.",
       by_part<&Venue::products_, &Products::consume>},
      {"defer(Step)", "Puts a job's step off until later.", by_part<&Venue::crews_, &Crews::defer>,
       presence},
      {"enter", "Brings the actor in from outside, at its own position.",
       by_part<&Venue::places_, &Places::enter>},
      {"enter(Point)", "Brings the actor in from outside, at [X, Y].",
       by_part<&Venue::places_, &Places::enter>},
      {"enter(Wanted, Place)",
       "Waits in line for a free Place, and brings the actor in there. Wanted names a place or a "
       "class of places.",
       by_part<&Venue::places_, &Places::enter_at>},
      {"give(Item, Actor)", "Hands a product that the actor holds to another actor.",
       by_part<&Venue::products_, &Products::give>},
      {"go(Target)", "Walks to an object or to [X, Y].", by_venue<&Venue::go>},
      {"go(Target, Within)",
       "Walks towards an object or [X, Y], and stops Within that distance of it.",
       by_venue<&Venue::go>},
      {"interrupt(Step)", "Takes a step away from its crew, and offers it again.",
       by_part<&Venue::crews_, &Crews::interrupt>, nothing},
      {"leave", "Takes the actor out of the world.", by_part<&Venue::places_, &Places::leave>},
      {"load(Resource, Order)", "Starts making the order's product in a slot of the resource.",
       by_part<&Venue::resources_, &Resources::load>, presence},
      {"meet(Actor, Seconds)",
       "Waits until this actor and the other are able to chat. It fails after that many seconds.",
       by_part<&Venue::activities_, &Activities::meet>, presence},
      {"move(Object, Where)", "Moves an object to another position.",
       by_part<&Venue::objects_, &Objects::move>, nothing},
      {"occupy(Resource)", "Makes the actor the resource's user.",
       by_part<&Venue::resources_, &Resources::occupy>},
      {"order(Product, Order)", "Places an order, and binds Order to it.",
       by_part<&Venue::orders_, &Orders::place_order>},
      {"perform(Step)", "Waits for the rest of the crew, and then does the work.",
       by_part<&Venue::crews_, &Crews::perform>},
      {"pick(Item)", "Picks a product up.", by_part<&Venue::products_, &Products::pick>},
      {"post(Kind, Job)", "Creates a job, and binds Job to it.", by_venue<&Venue::post>, nothing},
      {"post(Kind, Options, Job)", "Creates a job with a list of options, such as its priority.",
       by_venue<&Venue::post>, nothing},
      {"put(Item)", "Puts a product on the floor.",
       by_part<&Venue::products_, &Products::put_down>},
      {"put(Item, Container)", "Puts a product in a container.",
       by_part<&Venue::products_, &Products::put>},
      {"queue(Resource)", "Waits for the actor's turn at the resource.",
       by_part<&Venue::resources_, &Resources::queue>},
      {"release(Resource)", "Waits until the actor's slots are done, and gives up the resource.",
       by_part<&Venue::resources_, &Resources::release>, presence},
      {"remove(Object)", "Removes an object.", by_part<&Venue::objects_, &Objects::remove>,
       nothing},
      {"reserve(Place)", "Keeps a place, such as a chair, for the actor.",
       by_part<&Venue::places_, &Places::reserve_place>, presence},
      {"reserve(Resource, Order)", "Keeps a slot of the resource for the order.",
       by_part<&Venue::resources_, &Resources::reserve_slot>, presence},
      {"set(Object, Key, Value)",
       "Sets a property of an object. Key is one that you made up, or a door's `open` or `locked`.",
       by_part<&Venue::objects_, &Objects::set>, nothing},
      {"settle", "Waits until everything else that happens at this same moment has happened.",
       by_venue<&Venue::settle>},
      {"shout(Actor, Words)", "Shouts to an actor, at any distance but not through a wall.",
       by_part<&Venue::activities_, &Activities::speak>, presence},
      {"sit(Place)", "Sits the actor on a place, such as a chair.",
       by_part<&Venue::places_, &Places::sit>},
      {"tell(Actor, Words)", "Speaks to an actor, at any distance but not through a wall.",
       by_part<&Venue::activities_, &Activities::speak>, presence},
      {"vacate", "Gives up the place that the actor holds.",
       by_part<&Venue::places_, &Places::vacate>},
      {"work(Activity, Seconds)", "Spends that many seconds on an activity that you name.",
       by_part<&Venue::activities_, &Activities::work>},
  });
  return all;
}

}  // namespace conatus::world
