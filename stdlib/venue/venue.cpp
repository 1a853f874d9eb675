#include "stdlib/venue/venue.h"

#include <algorithm>

#include "stdlib/venue/vocabulary.h"
#include "stdlib/world/description.h"
#include "stdlib/world/reasons.h"
#include "stdlib/world/scene_archive.h"
#include "stdlib/world/space.h"

namespace conatus::world {

Venue::Venue(World& world, const std::string& file) : world_(&world), file_(world, file) {
  file_.outline.note_start(scene());
  declare_actions();
  events_.declare("free_to_act", this, &Venue::on_free_to_act);
  events_.declare("host_effect", this, &Venue::on_host_effect);
  if (world.is_traced()) {
    for (const Value& fact : describe_setting(scene())) senses_.record(fact);
  }
  for (Thing& thing : file_.scene.things) {
    if (thing.actor == nullptr) objects_.show(thing);
  }
  senses_.show(Percept::served, "", literal("served", 0));
  if (board().types.empty()) return;
  connect_rules();
  jobs_.show_types();
  arrivals_.start(file_.random.branch("arrivals"));
}

void Venue::declare_actions() {
  for (const BuiltInAction& each : built_in_actions()) {
    const VocabularyEntry entry(each.signature, "");
    add_action(entry.name, entry.arity, std::bind_front(each.run, std::ref(*this)), each.needs);
  }
  for (const DataAction& action : file_.actions) {
    if (actions_.contains({action.name, 1}))
      action.place.refuse(action.name + " is already an action");
    add_action(action.name, 1, std::bind_front(&Objects::perform, &objects_, std::cref(action)));
  }
}

// What the rules of jobs have to hear from the others.
void Venue::connect_rules() {
  const auto note_change = [this](const Thing& thing) {
    availability_.update(thing);
    jobs_.recall_deferred();
  };
  availability_.index_sites();
  claims_.set_listener(std::bind_front(&Crews::update, &crews_));
  resources_.on_change = [this](const Resource& each) { availability_.update(*each.thing); };
  places_.on_entering = [note_change](const Actor& actor) { note_change(*actor.body); };
  places_.on_leaving = std::bind_front(&Crews::dismiss, &crews_);
  objects_.on_disturbing = std::bind_front(&Crews::disturb, &crews_);
  objects_.on_change = note_change;
}

void Venue::add_action(const std::string& name, std::size_t arity, Action action, Needs needs) {
  actions_[{name, arity}] = {std::move(action), needs};
}

const Venue* Venue::within(const Environment* environment) {
  const SemanticLayer* layer = environment != nullptr ? environment->semantic_layer() : nullptr;
  return layer != nullptr ? layer->venue_.get() : nullptr;
}

const Venue& Venue::of(const Context& caller) {
  const Venue* venue = within(caller.environment());
  if (venue == nullptr) throw Error("it needs `environment: world(\"file.toml\")` in the project");
  return *venue;
}

void Venue::act(const std::string& agent, const Value& action, const Completion& done) {
  const auto found = actions_.find({action.text(), action.items().size()});
  if (found == actions_.end() || action.is_negated())
    return fail_action(done, literal("unknown_action", Atom{action.text()}, action.items().size()));
  const ActionType& type = found->second;
  if (type.needs == Needs::nothing) return run(type.run, {nullptr, action, done, agent});
  const Thing* body = scene().named(agent);
  if (body == nullptr || body->actor == nullptr)
    return fail_action(done, literal("not_an_actor", Atom{agent}));
  const Attempt attempt{body->actor, action, done};
  if (attempt.actor->chat_partner == nullptr || type.needs == Needs::presence)
    return run_if_present(type.run, attempt);
  attempt.actor->held.push_back({action, done});
}

// free_to_act(Actor), after a chat.
void Venue::on_free_to_act(const Value& event) {
  Actor& actor = scene().actor(event[0]);
  for (const auto& [action, done] : std::exchange(actor.held, {})) {
    if (!done.is_cancelled())
      run_if_present(actions_.at({action.text(), action.size()}).run, {&actor, action, done});
  }
}

void Venue::add_effect(const std::string& name, SemanticLayer::Effect effect) {
  effects_[name] = std::move(effect);
}

Value Venue::event_for(const Value& effect) const {
  if (effect.kind() != Value::Kind::literal || !effects_.contains(effect.text()))
    throw Error("add_effect has not declared " + effect.to_string());
  return literal("host_effect", effect);
}

// host_effect(Effect). A restored layer may lack it.
void Venue::on_host_effect(const Value& event) {
  effects_.at(event_for(event[0])[0].text())(event[0]);
}

void Venue::go(const Attempt& attempt) {
  activities_.require_free(*attempt.actor);
  Destination place = walking_.destination(attempt);
  if (const Step* step = attempt.actor->assignment;
      step != nullptr && step->site != nullptr && step->site->term == attempt[0]) {
    if (is_in_reach(scene(), *attempt.actor, *step->site)) return walking_.stay(attempt, place);
    place.enough = crew_reach(scene(), *step, place);
  }
  places_.go(attempt, place);
}

// post(Kind, Job), or post(Kind, Options, Job).
void Venue::post(const Attempt& attempt) {
  attempt.require_open_answer();
  const Value options = attempt.action.size() == 3 ? attempt[1] : Value::list({});
  attempt.answer(jobs_.post(attempt[0], options, attempt.agent).term);
}

void Venue::cancel(const Attempt& attempt) {
  crews_.cancel(attempt[0]);
  attempt.done.succeed();
}

void Venue::joined(const std::string& agent) {
  const Thing* body = scene().named(agent);
  Actor* actor = body != nullptr ? body->actor : nullptr;
  senses_.join(agent, actor);
  if (actor == nullptr) return;
  actor->has_agent = actor->has_had_agent = true;
  for (const Thing* item : body->contents)
    senses_.show_to(agent, "holding " + item->name, literal("holding", item->term));
  if (!shifts_.follow(*actor) && !body->has("outside")) places_.bring_in(*actor, body->position);
}

void Venue::left(const std::string& agent) {
  senses_.leave(agent);
  const Thing* body = scene().named(agent);
  if (body == nullptr || body->actor == nullptr) return;
  body->actor->has_agent = false;
  places_.take_out(*body->actor);
}

// One kind of thing a call, so that agents have reacted to each before the next is decided.
void Venue::settled() {
  shifts_.send_home();
  if (places_.admit() || activities_.begin_meetings() || resources_.call_queues() ||
      wake_settlers() || orders_.grant_claims() || crews_.offer_step())
    return;
  senses_.show_noise();
  crews_.record_shortages();
  if (is_work_done()) world_->stop();
}

bool Venue::is_work_done() const {
  return scene().settings.ends_when_done && arrivals_.are_over() && board().jobs.empty() &&
         std::ranges::all_of(scene().orders, [](const auto& each) {
           return each.second.stage == Order::Stage::served;
         });
}

void Venue::stopped() {
  if (!board().types.empty()) metrics_.report_all(std::bind_front(&World::metric, world_));
}

void Venue::archive(Archive& plain) {
  plain.version(1);
  file_.outline.archive(plain, scene(), board());
  SceneArchive state(plain, file_.scene);
  state(file_.board, senses_, claims_, bodies_, activities_, orders_, resources_, walking_, places_,
        objects_, metrics_, availability_, jobs_, crews_, arrivals_, shifts_, settlers_);
  if (state.is_restoring() && world_->is_traced()) record_present();
}

// A restored run has a trace of its own, and a viewer needs to find the whole scene in it.
void Venue::record_present() {
  std::vector<Value> facts = describe_setting(scene());
  for (const Thing& thing : scene().things) {
    if (thing.actor != nullptr ? thing.actor->is_present : scene().named(thing.name) == &thing)
      std::ranges::move(describe(scene(), thing), std::back_inserter(facts));
  }
  for (const Value& fact : facts) senses_.record(fact);
  jobs_.record_present();
  crews_.record_present();
  senses_.record_present();
  orders_.record_present();
  activities_.record_present();
}

bool Venue::wake_settlers() {
  return std::erase_if(settlers_, [](const Attempt& each) {
           if (each.actor->chat_partner != nullptr) return false;
           each.done.succeed();
           return true;
         }) > 0;
}

}  // namespace conatus::world
