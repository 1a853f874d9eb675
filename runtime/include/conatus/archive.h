// How environments and libraries put their own state in a snapshot; see docs/saving.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <queue>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>
#include <variant>

#include "conatus/value.h"

namespace conatus {

class Archive;
class Completion;

namespace detail {

// A type whose objects a snapshot can hold.
struct ArchivedType {
  template <typename Object>
  [[nodiscard]] static ArchivedType of();

  const std::type_info* type = nullptr;
  std::shared_ptr<void> (*create)() = nullptr;
  void (*archive)(Archive& state, void* object) = nullptr;
};

}  // namespace detail

// One function both saves and restores, so the two cannot disagree:
//
//   void archive(conatus::Archive& state) { state(level, guests, pending); }
//
// A field is a number, an enumerator, a string, a Value, a Completion, or a type with that function
// or a free archive(Archive&, Type&). It may also be an optional, pair, tuple, array, variant,
// ordered container or shared_ptr of those. Each call throws Error if the state cannot be saved, or
// if the snapshot does not hold what is asked for.
class CONATUS_API Archive {
 public:
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  [[nodiscard]] bool is_restoring() const { return is_restoring_; }

  template <typename... Fields>
  void operator()(Fields&... fields) {
    (field(fields), ...);
  }
  // Saves `value`, and gives the one that was saved.
  template <typename Field>
  [[nodiscard]] Field pass(Field value) {
    field(value);
    return value;
  }
  // For the state of a random generator. A branch that has another seed gets another state.
  virtual void random_state(std::uint64_t& state) = 0;
  // The run's, which a branch may have changed. Throws Error if there is none of that name.
  [[nodiscard]] virtual Value parameter(const std::string& name) const = 0;
  // Saves `current`, and gives the version that was saved. It lets a later layout read older ones.
  unsigned version(unsigned current) {
    const unsigned saved = pass(current);
    require(saved <= current);
    return saved;
  }
  // For what a restored state must satisfy, such as an index being in range.
  void require(bool holds) const {
    if (!holds) refuse_damage();
  }
  // Saves `count`, and gives the one that was saved, which is at most the snapshot's size.
  virtual std::size_t count(std::size_t count) = 0;

 protected:
  explicit Archive(bool is_restoring) : is_restoring_(is_restoring) {}
  ~Archive() = default;

 private:
  virtual void field(std::int64_t& number) = 0;
  virtual void field(double& number) = 0;
  virtual void field(std::string& text) = 0;
  virtual void field(Value& value) = 0;
  virtual void field(Completion& completion) = 0;
  // Pointers to one object stay so.
  virtual void share(std::shared_ptr<void>& object, const detail::ArchivedType& type) = 0;
  [[noreturn]] virtual void refuse_damage() const = 0;

  template <typename Field>
  static Field blank() {
    if constexpr (std::is_same_v<Field, Value>) {
      return 0;
    } else if constexpr (requires { typename Field::first_type; }) {
      return {blank<typename Field::first_type>(), blank<typename Field::second_type>()};
    } else {
      return Field();
    }
  }

  void field(Atom& atom) { field(atom.name); }
  void field(std::monostate& /*nothing*/) {}

  template <typename Field>
  void field(std::optional<Field>& optional) {
    const bool has_value = pass(optional.has_value());
    if (is_restoring_) has_value ? void(optional.emplace(blank<Field>())) : optional.reset();
    if (optional) field(*optional);
  }

  template <typename Object>
  void field(std::shared_ptr<Object>& pointer) {
    using Mutable = std::remove_const_t<Object>;
    std::shared_ptr<void> object = std::const_pointer_cast<Mutable>(pointer);
    share(object, detail::ArchivedType::of<Mutable>());
    pointer = std::static_pointer_cast<Object>(std::move(object));
  }

  template <typename Item>
  void field(std::queue<Item>& queue) {
    std::deque<Item> items;
    for (std::queue<Item> rest = queue; !rest.empty(); rest.pop()) items.push_back(rest.front());
    field(items);
    queue = std::queue<Item>(std::move(items));
  }

  template <typename... Fields>
  void field(std::variant<Fields...>& variant) {
    std::size_t index = pass(variant.index());
    require(index < sizeof...(Fields));
    if (is_restoring_)
      ((index-- == 0 ? void(variant.template emplace<Fields>(blank<Fields>())) : void()), ...);
    std::visit([this](auto& held) { this->field(held); }, variant);
  }

  template <typename Field>
  void field(Field& item) {
    if constexpr (requires { item.archive(*this); }) {
      item.archive(*this);
    } else if constexpr (requires { archive(*this, item); }) {
      archive(*this, item);
    } else if constexpr (std::is_floating_point_v<Field>) {
      convert<double>(item);
    } else if constexpr (std::is_integral_v<Field> || std::is_enum_v<Field>) {
      convert<std::int64_t>(item);
    } else if constexpr (requires { std::tuple_size<Field>::value; }) {
      std::apply(*this, item);
    } else if constexpr (requires { typename Field::mapped_type; }) {
      items<std::pair<typename Field::key_type, typename Field::mapped_type>>(item);
    } else {
      static_assert(std::ranges::range<Field>, "This type needs archive(conatus::Archive&).");
      items<typename Field::value_type>(item);
    }
  }

  template <typename Wide, typename Number>
  void convert(Number& number) {
    auto wide = static_cast<Wide>(number);
    // SIZE_MAX is saved as -1 whatever its width, and stands for any size that does not fit.
    constexpr bool is_size = std::is_same_v<Number, std::size_t>;
    if constexpr (is_size) wide = number == SIZE_MAX ? -1 : wide;
    field(wide);
    if constexpr (is_size) wide = std::cmp_greater(wide, SIZE_MAX) ? -1 : wide;
    if (is_restoring_) number = static_cast<Number>(wide);
  }

  template <typename Item, typename Container>
  void items(Container& container) {
    const std::size_t size = count(container.size());
    if (!is_restoring_) {
      for (auto&& item : container) save(item);
      return;
    }
    container.clear();
    for (std::size_t index = 0; index < size; ++index) {
      auto item = blank<Item>();
      field(item);
      container.insert(container.end(), std::move(item));
    }
  }

  // A key is constant, and saving changes nothing.
  template <typename Item>
  void save(const Item& item) {
    if constexpr (requires { typename Item::first_type; }) {
      save(item.first);
      save(item.second);
    } else if constexpr (std::is_convertible_v<Item, bool> && requires { Item(item).flip(); }) {
      bool truth = item;
      field(truth);
    } else {
      field(const_cast<Item&>(item));  // NOLINT(cppcoreguidelines-pro-type-const-cast)
    }
  }

  bool is_restoring_;
};

template <typename Object>
detail::ArchivedType detail::ArchivedType::of() {
  return {&type_of<Object>(), []() -> std::shared_ptr<void> { return std::make_shared<Object>(); },
          [](Archive& state, void* object) { state(*static_cast<Object*>(object)); }};
}

}  // namespace conatus
