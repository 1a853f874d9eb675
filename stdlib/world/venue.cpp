#include "stdlib/world/venue.h"

#include <algorithm>

#include "stdlib/world/description.h"
#include "stdlib/world/world_file.h"

namespace conatus::world {

Venue::Venue(World& world, const std::string& file) : world_(&world), senses_(world, scene_) {
  scene_.clock = &world;
  read_world_file(world, file, scene_);
  declare_actions();
  show_start();
}

void Venue::declare_actions() {
  const auto declare = [&](const char* name, std::size_t arity, auto rule, auto* rules,
                           bool waits_for_chat = true) {
    actions_[{name, arity}] = {std::bind_front(rule, rules), waits_for_chat};
  };
  // A chat does not stop speech, or the work of a machine.
  declare("attend", 1, &Service::attend, &service_);
  declare("chat", 1, &Activities::chat, &activities_, false);
  declare("claim", 1, &Service::claim, &service_);
  declare("consume", 1, &Service::consume, &service_);
  declare("enter", 0, &Places::enter, &places_);
  declare("enter", 2, &Places::enter_at, &places_);
  declare("give", 2, &Service::give, &service_);
  declare("go", 1, &Places::go, &places_);
  declare("go", 2, &Places::go, &places_);
  declare("leave", 0, &Places::leave, &places_);
  declare("load", 2, &Service::load, &service_, false);
  declare("meet", 2, &Activities::meet, &activities_, false);
  declare("occupy", 1, &Service::occupy, &service_);
  declare("order", 2, &Service::place_order, &service_);
  declare("pick", 1, &Service::pick, &service_);
  declare("put", 2, &Service::put, &service_);
  declare("queue", 1, &Service::queue, &service_);
  declare("release", 1, &Service::release, &service_, false);
  declare("reserve", 1, &Places::reserve_place, &places_, false);
  declare("reserve", 2, &Service::reserve_slot, &service_, false);
  declare("settle", 0, &Venue::settle, this);
  declare("shout", 2, &Activities::speak, &activities_, false);
  declare("sit", 1, &Places::sit, &places_);
  declare("tell", 2, &Activities::speak, &activities_, false);
  declare("vacate", 0, &Places::vacate, &places_);
}

void Venue::add_action(const std::string& name, std::size_t arity, Action action) {
  actions_[{name, arity}] = {std::move(action)};
}

void Venue::show_start() {
  if (world_->is_traced()) {
    for (const Value& fact : describe_setting(scene_)) senses_.record(fact);
  }
  for (const Thing& thing : scene_.things) {
    if (thing.actor != nullptr) continue;
    rules_.introduce(thing);
    if (thing.capacity() > 0) senses_.show_contents(thing);
    if (thing.resource == nullptr) continue;
    service_.show(*thing.resource);
    for (const Value& product : thing.property("supplies")->items())
      senses_.show(Topic::resources, "supplies " + thing.name + " " + product.text(),
                   literal("supplies", thing.term, product));
  }
  senses_.show(Topic::orders, "served", literal("served", 0));
}

const Scene& Venue::scene_of(const Context& caller) {
  // The class is final, and this is quicker than a dynamic_cast.
  const Environment* layer = caller.environment();
  if (layer == nullptr || typeid(*layer) != typeid(SemanticLayer))
    throw Error("it needs `environment: world(\"file.toml\")` in the project");
  return static_cast<const SemanticLayer*>(layer)->venue_->scene_;
}

void Venue::act(const std::string& agent, const Value& action, const Completion& done) {
  const Thing* body = scene_.named(agent);
  if (body == nullptr && action.is("become", 1)) return places_.embody(agent, action, done);
  const auto found = actions_.find({action.text(), action.items().size()});
  if (found == actions_.end() || action.is_negated())
    return done.fail(literal("unknown_action", Atom{action.text()}, action.items().size()));
  if (body == nullptr || body->actor == nullptr)
    return done.fail(literal("not_an_actor", Atom{agent}));
  const Attempt attempt{body->actor, action, done};
  const ActionType& type = found->second;
  if (attempt.actor->chat_partner == nullptr || !type.waits_for_chat) return run(type.run, attempt);
  attempt.actor->held.emplace_back([&type, attempt] {
    if (!attempt.done.is_cancelled()) run(type.run, attempt);
  });
}

void Venue::joined(const std::string& agent) {
  const Thing* body = scene_.named(agent);
  Actor* actor = body != nullptr ? body->actor : nullptr;
  senses_.join(agent, actor);
  if (actor == nullptr) return;
  for (const Thing* item : body->contents)
    senses_.show_to(*actor, "holding " + item->name, literal("holding", item->term));
  if (body->property("outside")->is("false", 0)) places_.bring_in(*actor, body->position);
}

void Venue::left(const std::string& agent) {
  senses_.leave(agent);
  const Thing* body = scene_.named(agent);
  if (body != nullptr && body->actor != nullptr) places_.take_out(*body->actor);
}

// One kind of thing a call, so that agents have reacted to each before the next is decided.
void Venue::settled() {
  if (!places_.admit() && !activities_.begin_meetings() && !service_.call_queues() &&
      !wake_settlers() && !service_.grant_claims())
    senses_.show_noise();
}

bool Venue::wake_settlers() {
  return std::erase_if(settlers_, [](const Attempt& each) {
           if (each.actor->chat_partner != nullptr) return false;
           each.done.succeed();
           return true;
         }) > 0;
}

}  // namespace conatus::world
