#include "stdlib/venue/outline.h"

#include <fmt/format.h>

#include <concepts>

#include "stdlib/data/random_stream.h"
#include "stdlib/world/class_reader.h"

namespace conatus::world {
namespace {

// A hash that is the same on every platform.
class Fingerprint {
 public:
  template <typename... Parts>
  void operator()(const Parts&... parts) {
    (add(parts), ...);
  }
  [[nodiscard]] std::uint64_t number() { return stream_.draw_index(UINT64_MAX); }

 private:
  void add(const std::string& text) { stream_ = stream_.branch(text); }
  void add(std::unsigned_integral auto number) { stream_ = stream_.branch(number); }
  // To about a millimetre.
  void add(double number) { add(static_cast<std::uint64_t>(std::llround(number * 997))); }
  void add(Point point) { (*this)(point.x, point.y); }
  void add(const Shape& shape) { (*this)(shape.corners, shape.radius); }
  void add(const Class* kind) { add(kind->name); }
  void add(const Thing* thing) { add(thing->number); }
  template <typename Item>
  void add(const std::vector<Item>& items) {
    add(items.size());
    for (const Item& item : items) add(item);
  }

  data::RandomStream stream_;
};

// Those on which the state of the world is built, or which agents have been shown.
void add_lasting(Fingerprint& print, const Properties& properties, const Class& kind,
                 const Scene& scene) {
  for (const auto& [key, value] : properties) {
    const bool is_pace = key == "speed" || key.ends_with("_time");
    if (scene.changing_properties.contains(key) ||
        (!is_pace && is_built_in_property(key, kind, scene.version)))
      print(key, value.to_source());
  }
}

std::uint64_t objects_print(const Scene& scene) {
  Fingerprint print;
  for (const Thing& thing : scene.things) {
    print(thing.name, thing.kind, thing.position, thing.contents);
    add_lasting(print, thing.own, *thing.kind, scene);
  }
  return print.number();
}

std::uint64_t floor_print(const Scene& scene) {
  Fingerprint print;
  print(scene.settings.body_radius, scene.plan().room().value_or(Box()).corners());
  for (const auto& [number, barrier] : scene.plan().barriers()) print(barrier.shape);
  for (const Room& room : scene.rooms) print(room.term.text(), room.shape);
  return print.number();
}

std::uint64_t classes_print(const Scene& scene) {
  Fingerprint print;
  for (const std::string& name : scene.taxonomy.names()) {
    const Class& kind = *scene.taxonomy.find(name);
    print(kind.lineage);
    add_lasting(print, kind.own, kind, scene);
  }
  return print.number();
}

std::uint64_t relations_print(const Scene& scene) {
  Fingerprint print;
  for (const std::string& relation : scene.network.relations()) {
    print(relation);
    for (const std::string& name : scene.network.members(relation))
      print(name, scene.network.related(relation, name));
  }
  return print.number();
}

std::uint64_t jobs_print(const JobBoard& board) {
  Fingerprint print;
  for (const auto& [name, type] : board.types) {
    for (const StepType& step : type.steps) {
      print(name, step.name, step.crew, step.at.name, step.after, step.makes);
      for (const StepType::Input& input : step.takes) print(input.kind);
    }
  }
  for (const ArrivalPlan& plan : board.arrivals)
    print(plan.job->name, plan.client.name, plan.start.value_or(-1));
  return print.number();
}

}  // namespace

void Outline::note_start(const Scene& scene) {
  if (!parameters_.empty())
    at_start_ = {{"objects", objects_print(scene)}, {"floor plan", floor_print(scene)}};
}

void Outline::archive(Archive& state, const Scene& scene, const JobBoard& board) const {
  Fingerprints own = at_start_;
  if (!parameters_.empty()) {
    own.insert({{"classes", classes_print(scene)},
                {"relations", relations_print(scene)},
                {"jobs", jobs_print(board)}});
  }
  const Fingerprints saved = state.pass(own);
  std::vector<std::string> changes;
  for (const auto& [name, old] : state.pass(parameters_)) {
    if (const auto found = parameters_.find(name);
        found != parameters_.end() && found->second != old)
      changes.push_back(
          fmt::format("{} from {} to {}", name, old.to_string(), found->second.to_string()));
  }
  if (changes.empty()) return;
  std::vector<std::string> parts;
  for (const auto& [part, print] : saved) {
    if (own[part] != print) parts.push_back(part);
  }
  if (parts.empty()) return;
  throw Error(fmt::format("setting {} changes its {}, which a restored run has to keep",
                          fmt::join(changes, " and "), fmt::join(parts, " and ")));
}

}  // namespace conatus::world
