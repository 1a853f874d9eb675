// The semantic layer in C, for a host that owns movement and the objects.
#include "conatus/semantic_layer.h"
#include "embed/c/system.h"

namespace {

using conatus::c::required;
using conatus::c::with_system;

template <typename Result = int, typename Work>
Result with_layer(conatus_system* system, const Work& work) noexcept {
  return with_system<Result>(system, [&](conatus::System& /*target*/) {
    conatus::engine::Session& session = system->parts->session;
    const conatus::Environment* environment = session.environment_host().environment();
    if (environment == nullptr || environment->semantic_layer() == nullptr)
      throw conatus::Error("it needs `environment: world(\"file.toml\")` in the project");
    const conatus::engine::System::Scope scope(session.system());
    // The system owns it, and only actions have to leave it as it is.
    return work(const_cast<conatus::SemanticLayer&>(*environment->semantic_layer()));
  });
}

}  // namespace

int conatus_scene_set_mover(conatus_system* system, conatus_mover mover, void* user) {
  return with_system(system, [&](conatus::System& target) {
    if (system->parts->session.environment_host().has_own_environment())
      throw conatus::Error("the mover has to be set before the world is loaded");
    const auto move = [run = required(mover), user](const std::string& actor,
                                                    const std::vector<conatus::Point>& route) {
      std::vector<conatus_point> points;
      points.reserve(route.size());
      for (const auto [x, y] : route) points.push_back({x, y});
      run(user, actor.c_str(), points.data(), points.size());
    };
    // Declared again, so that a restored world has it too.
    target.library().environment(
        "world(+File)",
        [move](conatus::World& world, const std::string& file) {
          auto layer = std::make_unique<conatus::SemanticLayer>(world, file);
          layer->set_mover(move);
          return layer;
        },
        "The semantic layer that a world file describes. The host walks its actors.");
  });
}

int conatus_scene_move(conatus_system* system, const char* actor, double x, double y) {
  return with_layer(system, [&](auto& layer) { layer.move(required(actor), {x, y}); });
}

int conatus_scene_end_walk(conatus_system* system, const char* actor, int has_arrived) {
  return with_layer(system,
                    [&](auto& layer) { layer.end_walk(required(actor), has_arrived != 0); });
}

int conatus_scene_position(conatus_system* system, const char* object, conatus_point* position) {
  return with_layer(system, [&](auto& layer) {
    const conatus::Point found = layer.position(required(object));
    *required(position) = {found.x, found.y};
  });
}

int conatus_scene_add_object(conatus_system* system, const char* name, const char* class_name,
                             double x, double y) {
  return with_layer(
      system, [&](auto& layer) { layer.add_object(required(name), required(class_name), {x, y}); });
}

int conatus_scene_move_object(conatus_system* system, const char* object, double x, double y) {
  return with_layer(system, [&](auto& layer) { layer.move_object(required(object), {x, y}); });
}

int conatus_scene_remove_object(conatus_system* system, const char* object) {
  return with_layer(system, [&](auto& layer) { layer.remove_object(required(object)); });
}

int conatus_scene_set_property(conatus_system* system, const char* object, const char* key,
                               conatus_term value) {
  return with_layer(system, [&](auto& layer) {
    layer.set_property(required(object), required(key),
                       conatus::c::value_of(conatus::c::made_in(*system, value)));
  });
}

conatus_term conatus_scene_post_job(conatus_system* system, const char* kind,
                                    conatus_term options) {
  return with_layer<conatus_term>(system, [&](auto& layer) {
    const conatus::Value list =
        options != nullptr ? conatus::c::value_of(options) : conatus::Value::list({});
    return conatus::c::hand_out(*system, layer.post_job(required(kind), list.items()));
  });
}

int conatus_scene_cancel_job(conatus_system* system, conatus_term job) {
  return with_layer(system, [&](auto& layer) {
    layer.cancel_job(conatus::c::value_of(conatus::c::made_in(*system, job)));
  });
}
