#include "stdlib/world/venue.h"

#include <algorithm>

#include "stdlib/world/description.h"
#include "stdlib/world/world_file.h"

namespace conatus::world {

// An answer that did not unify would fail the action after it had changed the world.
void Attempt::require_open_answer() const {
  const Value& last = action.items().back();
  require(last.kind() == Value::Kind::variable, "not_a_variable", last);
}

void Attempt::answer(const Value& result) const {
  std::vector<Value> arguments = action.items();
  arguments.back() = result;
  done.succeed(Value::structure(action.text(), std::move(arguments))
                   .qualified(action.space())
                   .annotated(action.annotations()));
}

Venue::Venue(World& world, const std::string& file) : world_(&world), senses_(world, scene_) {
  scene_.clock = &world;
  read_world_file(world, file, scene_);
  declare_actions();
  show_start();
}

void Venue::declare_actions() {
  struct Declaration {
    const char* name;
    std::size_t arity;
    void (Venue::*run)(const Attempt&);
    bool waits_for_chat = true;
  };
  // A chat does not stop speech, or the work of a machine.
  const std::vector<Declaration> all = {{"attend", 1, &Venue::attend},
                                        {"chat", 1, &Venue::chat, false},
                                        {"claim", 1, &Venue::claim},
                                        {"consume", 1, &Venue::consume},
                                        {"enter", 0, &Venue::enter},
                                        {"enter", 2, &Venue::enter_at},
                                        {"give", 2, &Venue::give},
                                        {"go", 1, &Venue::go},
                                        {"go", 2, &Venue::go},
                                        {"leave", 0, &Venue::leave},
                                        {"load", 2, &Venue::load, false},
                                        {"meet", 2, &Venue::meet, false},
                                        {"occupy", 1, &Venue::occupy},
                                        {"order", 2, &Venue::place_order},
                                        {"pick", 1, &Venue::pick},
                                        {"put", 2, &Venue::put},
                                        {"queue", 1, &Venue::queue},
                                        {"release", 1, &Venue::release, false},
                                        {"reserve", 1, &Venue::reserve_place, false},
                                        {"reserve", 2, &Venue::reserve_slot, false},
                                        {"settle", 0, &Venue::settle},
                                        {"shout", 2, &Venue::speak, false},
                                        {"sit", 1, &Venue::sit},
                                        {"tell", 2, &Venue::speak, false},
                                        {"vacate", 0, &Venue::vacate}};
  for (const Declaration& each : all)
    actions_[{each.name, each.arity}] = {std::bind_front(each.run, this), each.waits_for_chat};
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
    introduce(thing);
    if (thing.capacity() > 0) senses_.show_contents(thing);
    if (thing.resource == nullptr) continue;
    show(*thing.resource);
    for (const Value& product : thing.property("supplies")->items())
      senses_.show(Topic::resources, "supplies " + thing.name + " " + product.text(),
                   literal("supplies", thing.term, product));
  }
  senses_.show(Topic::orders, "served", literal("served", 0));
}

void Venue::introduce(const Thing& thing) {
  if (!world_->is_traced()) return;
  for (const Value& fact : describe(scene_, thing)) senses_.record(fact);
}

const Scene& Venue::scene_of(const Context& caller) {
  const auto* layer = dynamic_cast<const SemanticLayer*>(caller.environment());
  if (layer == nullptr) throw Error("it needs `environment: world(\"file.toml\")` in the project");
  return layer->venue_->scene_;
}

void Venue::act(const std::string& agent, const Value& action, const Completion& done) {
  const Thing* body = scene_.find(agent);
  if (body == nullptr && action.is("become", 1)) return embody(agent, action, done);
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

void Venue::run(const Action& action, const Attempt& attempt) {
  try {
    const bool is_present = attempt.actor->is_present;
    require(is_present != (attempt.action.text() == "enter"), is_present ? "present" : "absent",
            attempt.actor->term());
    action(attempt);
  } catch (const Refusal& refusal) {
    attempt.done.fail(refusal.reason);
  } catch (const std::exception& error) {
    attempt.done.fail(error.what());
  }
}

void Venue::joined(const std::string& agent) {
  const Thing* body = scene_.find(agent);
  Actor* actor = body != nullptr ? body->actor : nullptr;
  senses_.join(agent, actor);
  if (actor == nullptr) return;
  for (const Thing* item : body->contents)
    senses_.show_to(*actor, "holding " + item->name, literal("holding", item->term));
  if (body->property("outside")->is("false", 0)) bring_in(*actor, body->position);
}

void Venue::left(const std::string& agent) {
  senses_.leave(agent);
  const Thing* body = scene_.find(agent);
  if (body != nullptr && body->actor != nullptr) take_out(*body->actor);
}

// One kind of thing a call, so that agents have reacted to each before the next is decided.
void Venue::settled() {
  if (!admit() && !begin_meetings() && !call_queues() && !wake_settlers() && !grant_claims())
    senses_.show_noise();
}

bool Venue::wake_settlers() {
  return std::erase_if(settlers_, [](const Attempt& each) {
           if (each.actor->chat_partner != nullptr) return false;
           each.done.succeed();
           return true;
         }) > 0;
}

void Venue::after(double seconds, std::function<void()> work) {
  // The clock counts whole nanoseconds and rounds down, which would part things due together.
  world_->after((std::round(seconds * 1e9) / 1e6) + 1e-7, std::move(work));
}

double Venue::in_steps(double seconds) const {
  const double step = scene_.settings.step;
  return step > 0 ? std::max(0.0, std::ceil((seconds / step) - slack)) * step : seconds;
}

Thing& Venue::object(const Value& term) const {
  Thing* found = scene_.find(term);
  require(found != nullptr, term.is("order", 3) ? "stale" : "unknown_object", term);
  return *found;
}

Actor& Venue::present_actor(const Value& term) const {
  Actor* found = object(term).actor;
  require(found != nullptr, "not_an_actor", term);
  require(found->is_present, "absent", term);
  return *found;
}

void Venue::require_reach(const Actor& actor, const Thing& thing) const {
  require(is_within(scene_.position(*actor.body), scene_.position(thing), scene_.settings.reach),
          "too_far", thing.term);
}

}  // namespace conatus::world
