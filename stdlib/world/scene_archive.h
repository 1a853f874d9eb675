// Saves and restores the parts of a world that point to each other.
#pragma once

#include <type_traits>
#include <vector>

#include "conatus/archive.h"
#include "stdlib/world/scene.h"

namespace conatus::world {

// It takes what an Archive does, and also pointers into the scene, which it saves as numbers.
class SceneArchive {
 public:
  // Saves or restores the scene itself. One that is to be restored is as its file describes it.
  SceneArchive(Archive& state, Scene& scene);

  [[nodiscard]] Archive& plain() const { return *state_; }
  [[nodiscard]] bool is_restoring() const { return state_->is_restoring(); }
  void require(bool holds) const { state_->require(holds); }
  template <typename Field>
  [[nodiscard]] Field pass(Field value) {
    field(value);
    return value;
  }

  // No pointer among these is null.
  template <typename... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }
  template <typename... Objects>
  void nullable(Objects*&... pointers) {
    ((pass(pointers != nullptr) ? field(pointers) : void(pointers = nullptr)), ...);
  }

  // These take a function that saves or restores one item.
  template <typename Sequence>
  void each(Sequence& items, const auto& archive_item) {
    const std::size_t count = state_->count(items.size());
    if (is_restoring()) items.clear();
    for (std::size_t index = 0; index < count; ++index)
      archive_item(is_restoring() ? items.emplace_back() : items[index]);
  }
  template <typename Map>
  void each_entry(Map& entries, const auto& archive_value) {
    std::vector<typename Map::key_type> keys;
    keys.reserve(entries.size());
    for (const auto& [key, value] : entries) keys.push_back(key);
    plain()(keys);
    if (is_restoring()) entries.clear();
    for (const auto& key : keys) archive_value(entries[key]);
    require(entries.size() == keys.size());
  }

  // For the numbers that the rules keep.
  [[nodiscard]] bool is_thing(std::size_t number) const { return number < scene_->things.size(); }
  [[nodiscard]] bool is_actor(std::size_t number) const {
    return is_thing(number) && scene_->things[number].actor != nullptr;
  }

 private:
  void field(const Class*& kind);
  void field(const Room*& room);
  void field(Thing*& thing);
  void field(Actor*& actor);
  void field(Resource*& resource);
  void field(Order*& order);
  void field(const Thing*& thing);
  void field(const Actor*& actor);

  template <typename Field>
  static constexpr bool has_pointers() {
    if constexpr (requires { typename Field::mapped_type; }) {
      return has_pointers<typename Field::mapped_type>();
    } else if constexpr (requires { typename Field::value_type; }) {
      return has_pointers<typename Field::value_type>();
    } else {
      return std::is_pointer_v<Field> ||
             requires(Field& item, SceneArchive& state) { item.archive(state); };
    }
  }

  template <typename Field>
  void field(Field& item) {
    const auto archive_item = [this](auto& each) { this->field(each); };
    if constexpr (!has_pointers<Field>()) {
      plain()(item);
    } else if constexpr (requires { item.archive(*this); }) {
      item.archive(*this);
    } else if constexpr (requires { typename Field::mapped_type; }) {
      each_entry(item, archive_item);
    } else {
      each(item, archive_item);
    }
  }

  // First what there is, so that any of it can then be pointed to.
  void identify_things();
  void identify(Thing& thing);
  void identify_roles();
  void identify_orders();
  void contents(Thing& thing);
  void contents(Actor& actor);
  void contents(Activity& activity);
  void contents(Resource& resource);
  void contents(Order& order);

  Archive* state_;
  Scene* scene_;
};

}  // namespace conatus::world
