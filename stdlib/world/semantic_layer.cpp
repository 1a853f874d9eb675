#include "conatus/semantic_layer.h"

#include "stdlib/world/class_reader.h"
#include "stdlib/world/venue.h"

namespace conatus {

SemanticLayer::SemanticLayer(World& world, const std::string& file)
    : venue_(std::make_unique<world::Venue>(world, file)) {}

SemanticLayer::~SemanticLayer() = default;

void SemanticLayer::add_action(const std::string& name, std::size_t arity, Action action) {
  venue_->add_action(name, arity, [action = std::move(action)](const world::Attempt& attempt) {
    action(attempt.actor->name(), attempt.action, attempt.done);
  });
}

void SemanticLayer::spend(const std::string& actor, double seconds, Completion done,
                          std::function<void()> finish) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("an action needs a time from zero up");
  const world::Activity activity{
      .name = "other", .done = std::move(done), .lasts = seconds, .finish = std::move(finish)};
  try {
    venue_->activities().begin(venue_->scene().actor(actor), activity);
  } catch (const world::Refusal& refusal) {
    activity.done.fail(refusal.reason);
  }
}

void SemanticLayer::set_mover(Mover mover) {
  if (!mover) throw Error("set_mover needs a function");
  venue_->activities().set_mover(std::move(mover));
}

void SemanticLayer::move(const std::string& actor, Point position) {
  venue_->scene().actor(actor).body->position = venue_->scene().position(world::value_of(position));
}

void SemanticLayer::end_walk(const std::string& actor, bool has_arrived) {
  venue_->activities().end_host_walk(venue_->scene().actor(actor), has_arrived);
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
  if (world::is_built_in_property(key))
    throw Error(key + " is built in, and only the world file sets it");
  venue_->scene().thing(object).own.insert_or_assign(key, value);
}

void SemanticLayer::act(const std::string& agent, const Value& action, Completion done) {
  venue_->act(agent, action, done);
}
void SemanticLayer::joined(const std::string& agent) { venue_->joined(agent); }
void SemanticLayer::left(const std::string& agent) { venue_->left(agent); }
void SemanticLayer::settled() { venue_->settled(); }

}  // namespace conatus
