#include <absl/container/btree_map.h>

#include <array>

#include "runtime/term/order.h"
#include "stdlib/core/collection_actions.h"
#include "stdlib/core/core.h"

namespace conatus::engine::core {
namespace {

class Map final : public Collection {
 public:
  static constexpr std::string_view name = "map";
  static std::unique_ptr<Collection> make() { return std::make_unique<Map>(); }
  ~Map() override { dispose(values_); }

  [[nodiscard]] std::string_view type() const override { return name; }
  [[nodiscard]] std::size_t size() const override { return values_.size(); }
  [[nodiscard]] bool contains(const Term& key) const override { return values_.contains(key); }
  [[nodiscard]] std::vector<Term> items() const override {
    meter::admit_list(2 * size());
    std::vector<Term> entries;
    entries.reserve(size());
    for (const auto& [key, value] : values_) entries.push_back(make_list(std::array{key, value}));
    return entries;
  }
  [[nodiscard]] Term first() const override {
    return make_list(std::array{values_.begin()->first, values_.begin()->second});
  }
  void for_each_term(absl::FunctionRef<void(const Term&)> visit) const override {
    for (const auto& [key, value] : values_) {
      visit(key);
      visit(value);
    }
  }
  void clear() override {
    before_change();
    values_.clear();
  }
  void put(const Term& key, const Term& value, const Call& caller) {
    before_change();
    Term kept_key = admitted(key, &caller);
    values_.insert_or_assign(std::move(kept_key), admitted(value, &caller));
  }
  // These give no value if there is no such key.
  [[nodiscard]] Term get(const Term& key) const {
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : Term();
  }
  Term take(const Term& key) {
    before_change();
    const auto entry = values_.extract(key);
    return entry.empty() ? Term() : entry.mapped();
  }

 private:
  void insert(Term item) override { values_.try_emplace(values_.end(), item[0], item[1][0]); }

  absl::btree_map<Term, Term, TermOrder, pool::Allocator<std::pair<const Term, Term>>> values_;
};

bool put(Call& call) {
  Map& map = subject_or_new<Map>(call);
  map.put(call[1], call[2], call);
  return true;
}

bool get(Call& call) {
  const Map& map = subject<Map>(call);
  const Term value = map.get(call[1]);
  if (!value.is_empty()) return call.unify(2, with_originals(call, value));
  return call.size() == 4 && call.unify(2, call[3]);
}

bool remove_from_map(Call& call) {
  Map& map = subject<Map>(call);
  const Term value = map.take(call[1]);
  return !value.is_empty() && call.unify(2, with_originals(call, value));
}

bool map_key(Call& call) {
  Map& map = subject<Map>(call);
  if (is_closed(call[1])) return map.contains(call[1]);
  const Term entry = map.next_item(call);
  return !entry.is_empty() && call.unify(1, with_originals(call, entry[0]));
}

bool map_value(Call& call) {
  Map& map = subject<Map>(call);
  const Term entry = map.next_item(call);
  return !entry.is_empty() && call.unify(1, with_originals(call, entry[1][0]));
}

}  // namespace

std::unique_ptr<Collection> make_map() { return Map::make(); }

void install_maps(Library& library) {
  using enum Touches;
  library.action(".map.create(-Map)", nothing, create<Map>, R"(
      Makes an empty map. A map keeps its keys sorted.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5); .print(M)
      {ale->5,tea->3})");
  library.action(".map.put(+Map, +Key, +Value)", local, put, R"(
      Gives Key that Value in the map, in place of any earlier one.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, tea, 4); .print(M)
      {tea->4})");
  library.action(".map.get(+Map, +Key, ?Value[, +Default])", nothing, get, R"(
      Value is what Map has for Key. If there is no such key, Value is Default. With no Default, the
      action then fails.
      > .map.create(M); .map.put(M, tea, 3);
      > .map.get(M, tea, Tea); .map.get(M, ale, Ale, 0); .print(Tea, " ", Ale)
      3 0)");
  library.action(".map.remove(+Map, +Key, ?Value)", local, remove_from_map, R"(
      Removes Key from the map. Value is the value that it had.
      > .map.create(M); .map.put(M, tea, 3); .map.remove(M, tea, Was); .print(Was)
      3)");
  library.search(".map.key(+Map, ?Key)", nothing, map_key, R"(
      Gives each Key of the map, on backtracking.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5);
      > .findall(Key, .map.key(M, Key), Keys); .print(Keys)
      [ale,tea])");
  library.search(".map.value(+Map, ?Value)", nothing, map_value, R"(
      Gives each Value in the map, on backtracking.
      > .map.create(M); .map.put(M, tea, 3); .map.put(M, ale, 5);
      > .findall(Price, .map.value(M, Price), Prices); .print(Prices)
      [5,3])");
  library.action(".map.clear(+Map)", local, clear<Map>, R"(
      Empties the map.
      > .map.create(M); .map.put(M, tea, 3); .map.clear(M); .print(.length(M))
      0)");
  library.action(".map.copy(+Map, -Copy)", nothing, copy<Map>, R"(
      Copy is a new map with the same entries.
      > .map.create(M); .map.put(M, tea, 3); .map.copy(M, N); .map.clear(M); .print(N)
      {tea->3})");
}

}  // namespace conatus::engine::core
