// The posture.* actions. agents/posture.asl builds conversations on them.
#include "stdlib/posture/posture.h"

#include <fmt/format.h>

#include <map>

#include "stdlib/posture/character.h"
#include "stdlib/posture/terms.h"

namespace conatus::posture {
namespace {

// An agent's state. It alone owns the character, so a partner can tell when the agent is gone.
struct Role {
  std::shared_ptr<Character> character;

  void archive(Archive& state) { state(character); }
};

// The system's state.
struct Cast {
  std::optional<double> step;
  std::map<std::string, std::weak_ptr<Character>> characters;
  std::map<std::string, std::shared_ptr<const Repertoire>> repertoires;

  void archive(Archive& state) { state(step, characters, repertoires); }
};

double seconds(const Context& caller) { return caller.now() / 1000; }

double read_step(const Context& caller) {
  Value step = 0.1;
  try {
    step = caller.parameter("posture_step");
  } catch (const Error&) {
    return step.number();
  }
  if (step.kind() == Value::Kind::number && step.number() >= 0.001 && step.number() <= 3600)
    return step.number();
  throw Error("posture_step needs a number from 0.001 to 3600, but got " + step.to_string());
}

data::Field read_toml(Context& caller, const std::string& file) {
  return data::Field::parse(file, caller.read_file(file),
                            [&](const std::string& name) { return caller.parameter(name); });
}

void catch_up(const Context& caller, Character& character) {
  character.advance_to(seconds(caller), [&](std::size_t steps) { caller.count_steps(steps); });
}

// Brought up to date. Null if the caller has loaded no profile.
Character* find_character(Context& caller) {
  Character* character = caller.state<Role>().character.get();
  if (character != nullptr) catch_up(caller, *character);
  return character;
}

[[noreturn]] void refuse_unloaded(const std::string& agent) {
  throw Error(agent + " has no profile; posture.load gives one");
}

Character& character_of(Context& caller) {
  Character* character = find_character(caller);
  if (character == nullptr) refuse_unloaded(caller.agent());
  return *character;
}

void load(Context& caller, const std::string& file) {
  if (const Character* old = find_character(caller); old != nullptr && old->partner())
    throw Error("a profile cannot be replaced during a conversation");
  Cast& cast = caller.system_state<Cast>();
  if (!cast.step) cast.step = read_step(caller);
  const double step = *cast.step;
  const auto shared_repertoire = [&](const std::string& name) {
    std::shared_ptr<const Repertoire>& kept = cast.repertoires[name];
    if (!kept) kept = std::make_shared<Repertoire>(read_repertoire(read_toml(caller, name)));
    return kept;
  };
  const auto profile =
      std::make_shared<const Profile>(read_profile(read_toml(caller, file), shared_repertoire));
  const auto seed = static_cast<std::uint64_t>(caller.random() * 0x1p53);
  const auto character =
      std::make_shared<Character>(caller.agent(), profile, step, seed, seconds(caller));
  caller.state<Role>().character = character;
  cast.characters[caller.agent()] = character;
}

void set(Context& caller, const Atom& slider, double value) {
  character_of(caller).set(slider.name, value);
}

bool pair(Context& caller, const Atom& partner) {
  Character& own = character_of(caller);
  if (partner.name == own.name()) throw Error(own.name() + " cannot be its own partner");
  const auto& characters = caller.system_state<Cast>().characters;
  const auto found = characters.find(partner.name);
  const auto other = found != characters.end() ? found->second.lock() : nullptr;
  if (!other) refuse_unloaded(partner.name);
  if (const auto& present = own.partner(); present && present->name == partner.name) return true;
  catch_up(caller, *other);
  if (!own.pair_with(*other)) return false;
  const double gain = loop_gain(own.disposition().profile(), other->disposition().profile());
  if (gain >= 1) {
    caller.warn(
        fmt::format("the posture loop of {} and {} has a gain of {:g}; from 1 up it may not settle",
                    own.name(), partner.name, gain));
  }
  return true;
}

void part(Context& caller) {
  if (Character* character = find_character(caller)) character->part();
}

// What an agent can see: itself and its partner.
std::vector<std::pair<Atom, const Disposition*>> in_view(Context& caller) {
  std::vector<std::pair<Atom, const Disposition*>> people;
  if (const Character* own = find_character(caller)) {
    people.emplace_back(Atom{own->name()}, &own->disposition());
    if (const auto& other = own->partner())
      people.emplace_back(Atom{other->name}, &other->disposition);
  }
  return people;
}

AnswerList<std::pair<Atom, double>> slider(Context& caller) {
  AnswerList<std::pair<Atom, double>> rows;
  if (const Character* own = find_character(caller)) {
    for (const Slider& each : own->disposition().sliders())
      rows.emplace_back(Atom{each.name}, each.value);
  }
  return rows;
}

AnswerList<std::tuple<Atom, Atom, double>> shows(Context& caller) {
  AnswerList<std::tuple<Atom, Atom, double>> rows;
  for (const auto& [who, disposition] : in_view(caller)) {
    const PerType values = disposition->types();
    for (std::size_t type = 0; type < values.size(); ++type)
      rows.emplace_back(who, Atom{std::string(posture_types[type].name)}, values[type]);
  }
  return rows;
}

AnswerList<std::pair<Atom, Atom>> dominant(Context& caller) {
  AnswerList<std::pair<Atom, Atom>> rows;
  for (const auto& [who, disposition] : in_view(caller))
    rows.emplace_back(who, Atom{std::string(disposition->dominant())});
  return rows;
}

std::pair<double, double> attitude(Context& caller) {
  const Attitude& own = character_of(caller).disposition().attitude();
  return {own[affiliation], own[status]};
}

Value joints(Context& caller) {
  Character& own = character_of(caller);
  return pose_term(*own.disposition().profile().repertoire, own.joints());
}

std::pair<double, Value> skeleton(Context& caller) {
  const Repertoire& repertoire = *character_of(caller).disposition().profile().repertoire;
  return {repertoire.heading, skeleton_term(repertoire)};
}

Value blend_terms(const Value& rest_term, const std::vector<Value>& terms) {
  const Quaternion rest = quaternion_from(rest_term, "Rest");
  std::vector<Contribution> contributions;
  contributions.reserve(terms.size());
  for (const Value& term : terms) {
    contributions.push_back(contribution_from(
        term, rest, fmt::format("item {} of Postures", contributions.size() + 1)));
  }
  return term_for(blend(rest, contributions));
}

}  // namespace

void install(Library& library) {
  library.state<Role>("posture.role");
  library.state<Cast>("posture.cast");
  library.action("posture.load(+File)", load, R"(
      Gives this agent the profile in File, which says how it feels and moves. Its attitude starts
      at 0.
      > posture.load("conatus/posture/profile.toml"); posture.attitude(A, S); .print(A, " ", S)
      0 0)");
  library.action("posture.set(+Slider, +Value)", set, R"(
      Moves one of the agent's sliders.
      - Slider is `friendliness`, `confidence`, `liking`, `superiority` or one of the profile's
        own.
      - Value is from -1 to 1.
      > posture.load("conatus/posture/profile.toml"); posture.set(liking, 0.5);
      > posture.slider(liking, Value); .print(Value)
      0.5)");
  library.action("posture.pair(+Partner)", pair,
                 R"(
      Makes this agent and Partner respond to each other's postures. Both need a profile. It fails
      if either has another partner.
      > !meet.
      > +!meet <- .clone(ann); .send(ann, achieve, load); !load; .wait(1);
      >    posture.pair(ann); .findall(Who, posture.dominant(Who, _), Both); .print(Both).
      > +!load <- posture.load("conatus/posture/profile.toml").
      [bob,ann])");
  library.action("posture.part", part, R"(
      Separates this agent from its partner, if it has one.
      > !meet.
      > +!meet <- .clone(ann); .send(ann, achieve, load); !load; .wait(1); posture.pair(ann);
      >    posture.part; .findall(Who, posture.dominant(Who, _), Left); .print(Left).
      > +!load <- posture.load("conatus/posture/profile.toml").
      [bob])");
  library.action("posture.slider(?Slider, ?Value)", slider, R"(
      Gives the Value of one of this agent's sliders, or of each on backtracking.
      > posture.load("conatus/posture/profile.toml");
      > .findall(Slider, posture.slider(Slider, _), All); .print(All)
      [friendliness,confidence,liking,superiority])",
                 Touches::reads);
  library.action("posture.attitude(?Affiliation, ?Status)", attitude, R"(
      Gives this agent's attitude to its partner. Affiliation says how friendly it is, and Status
      says how superior it feels.
      > posture.load("conatus/posture/profile.toml"); posture.attitude(A, S); .print(A, " ", S)
      0 0)",
                 Touches::reads);
  library.action("posture.shows(?Who, ?Type, ?Value)", shows, R"(
      Value says how strongly Who shows a posture type, from 0 to 1. Who is this agent or its
      partner.
      - Type is `close`, `distant`, `space_filling`, `shrinking`, `relaxation` or `nervousness`.
      > posture.load("conatus/posture/profile.toml");
      > posture.shows(bob, close, Value); .print(Value)
      0)",
                 Touches::reads);
  library.action("posture.dominant(?Who, ?Type)", dominant, R"(
      Type is the posture type that Who shows most strongly. Who is this agent or its partner.
      - Type is `close`, `distant`, `space_filling`, `shrinking`, `relaxation` or `nervousness`. It
        is `neutral` if none is strong enough.
      > posture.load("conatus/posture/profile.toml"); posture.dominant(bob, Type); .print(Type)
      neutral)",
                 Touches::reads);
  library.action("posture.joints(-Joints)", joints,
                 R"(
      Gives the present rotation of each of this agent's joints.
      - Each of Joints is `joint(name(Name), rotation([W, X, Y, Z]))`. The rotation is a quaternion.
      > posture.load("conatus/posture/profile.toml");
      > posture.joints([joint(Name, _) | _]); .print(Name)
      name(root))",
                 Touches::reads);
  library.action("posture.skeleton(-Heading, -Joints)", skeleton,
                 R"(
      Describes this agent's body. Joints gives each joint's name, parent, offset and bone. Heading
      is how many degrees to the left of its partner the agent faces.
      > posture.load("conatus/posture/profile.toml");
      > posture.skeleton(Heading, Joints); .print(Heading, " degrees, ", .length(Joints), " joints")
      20 degrees, 9 joints)",
                 Touches::reads);
  library.action("posture.blend(+Rest, +Postures, -Result)", blend_terms, R"(
      Blends several rotations of a joint into one. Each rotation is a quaternion, `[W, X, Y, Z]`.
      - Rest is the joint's rotation at rest. Postures is a list of `w(Weight, Rotation)`.
      > posture.blend([1, 0, 0, 0], [w(1, [0.8, 0.6, 0, 0])], [W, X, _, _]);
      > .printf("%.1f %.1f", W, X)
      0.8 0.6)",
                 Touches::local);
}

}  // namespace conatus::posture
