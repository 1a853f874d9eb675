#include "conatus/semantic_layer.h"

#include "stdlib/venue/venue.h"
#include "stdlib/world/class_reader.h"
#include "stdlib/world/reasons.h"

namespace conatus {
namespace {

auto or_throw(const char* function, const auto& work) {
  try {
    return work();
  } catch (const world::Refusal& refusal) {
    throw Error(std::string(function) + " was refused: " + refusal.reason.to_string());
  }
}

void spend_time(world::Venue& venue, const std::string& actor, const world::Activity& activity) {
  if (!std::isfinite(activity.lasts) || activity.lasts < 0)
    throw Error("an action needs a time from zero up");
  try {
    venue.activities().begin(venue.scene().actor(actor), activity);
  } catch (const world::Refusal& refusal) {
    world::fail_action(activity.done, refusal.reason);
  }
}

}  // namespace

SemanticLayer::SemanticLayer(World& world, const std::string& file)
    : venue_(std::make_unique<world::Venue>(world, file)) {}

SemanticLayer::~SemanticLayer() = default;

void SemanticLayer::add_action(const std::string& name, std::size_t arity, Action action) {
  venue_->add_action(name, arity, [action = std::move(action)](const world::Attempt& attempt) {
    action(attempt.actor->name(), attempt.action, attempt.done);
  });
}

void SemanticLayer::add_effect(const std::string& name, Effect effect) {
  if (!effect) throw Error("add_effect needs a function");
  venue_->add_effect(name, std::move(effect));
}

void SemanticLayer::spend(const std::string& actor, double seconds, const Value& effect,
                          Completion done) {
  spend_time(*venue_, actor,
             {.name = "other",
              .done = std::move(done),
              .lasts = seconds,
              .on_end = venue_->event_for(effect)});
}

void SemanticLayer::spend(const std::string& actor, double seconds, Completion done,
                          std::function<void()> finish) {
  spend_time(*venue_, actor,
             {.name = "other",
              .done = std::move(done),
              .lasts = seconds,
              .on_end_for_host = std::move(finish)});
}

void SemanticLayer::set_mover(Mover mover) {
  if (!mover) throw Error("set_mover needs a function");
  venue_->walking().set_mover(std::move(mover));
}

void SemanticLayer::move(const std::string& actor, Point position) {
  const world::Scene& scene = venue_->scene();
  world::Actor& moved = scene.actor(actor);
  venue_->walking().move_for_host(moved, scene.position(world::value_of(position)));
}

void SemanticLayer::end_walk(const std::string& actor, bool has_arrived) {
  venue_->walking().end_host_walk(venue_->scene().actor(actor), has_arrived);
}

Point SemanticLayer::position(const std::string& object) const {
  return venue_->scene().position(Value(object));
}

bool SemanticLayer::is_a(const std::string& object, const std::string& class_name) const {
  return venue_->scene().thing(object).kind->is_a(class_name);
}

std::optional<Value> SemanticLayer::property(const std::string& object,
                                             const std::string& key) const {
  const Value* found = venue_->scene().thing(object).property(key);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

void SemanticLayer::set_property(const std::string& object, const std::string& key,
                                 const Value& value) {
  world::Thing& thing = venue_->scene().thing(object);
  if (!world::is_door_state(key) &&
      world::is_built_in_property(key, *thing.kind, venue_->scene().version))
    throw Error(key + " is built in, and only the world file sets it");
  or_throw("set_property", [&] { venue_->objects().set(thing, key, value); });
}

std::string SemanticLayer::add_object(const std::string& name, const std::string& class_name,
                                      Point position) {
  const world::Class* kind = venue_->scene().taxonomy.find(class_name);
  if (kind == nullptr) throw Error("the world has no class named " + class_name);
  return or_throw("add_object", [&] {
    return venue_->objects().add(name, *kind, world::value_of(position)).name;
  });
}

void SemanticLayer::move_object(const std::string& object, Point position) {
  or_throw("move_object", [&] {
    venue_->objects().move(venue_->scene().thing(object), world::value_of(position));
  });
}

void SemanticLayer::remove_object(const std::string& object) {
  or_throw("remove_object", [&] { venue_->objects().remove(venue_->scene().thing(object)); });
}

Value SemanticLayer::post_job(const std::string& kind, const std::vector<Value>& options) {
  return or_throw("post_job", [&] { return venue_->jobs().post(Atom{kind}, options, "").term; });
}

void SemanticLayer::cancel_job(const Value& job) {
  or_throw("cancel_job", [&] { venue_->crews().cancel(job); });
}

void SemanticLayer::act(const std::string& agent, const Value& action, Completion done) {
  venue_->act(agent, action, done);
}
void SemanticLayer::woken(const Value& token) { venue_->woken(token); }
void SemanticLayer::joined(const std::string& agent) { venue_->joined(agent); }
void SemanticLayer::left(const std::string& agent) { venue_->left(agent); }
void SemanticLayer::settled() { venue_->settled(); }
void SemanticLayer::stopped() { venue_->stopped(); }
// So that a trace ends with the work that was under way, not with its cancellation.
void SemanticLayer::closing() { venue_->senses().stop_recording(); }
void SemanticLayer::archive(Archive& state) { venue_->archive(state); }

std::vector<Value> SemanticLayer::percepts(const std::string& agent, const Value& offered) const {
  return venue_->senses().percepts(agent, offered);
}

void SemanticLayer::subscribed(const std::string& agent, const Value& offered) {
  venue_->senses().subscribe(agent, offered);
}

}  // namespace conatus
