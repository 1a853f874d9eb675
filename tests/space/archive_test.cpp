// Spaces that have been saved and restored go on as the originals do.
#include <gtest/gtest.h>

#include <deque>
#include <variant>

#include "runtime/interface/translator.h"
#include "stdlib/space/spaces.h"

namespace conatus::space {
namespace {

using SavedFields = std::deque<std::variant<std::int64_t, double, std::string, Value>>;

class ListArchive final : public Archive {
 public:
  ListArchive(SavedFields& fields, bool is_restoring) : Archive(is_restoring), fields_(&fields) {}

  std::size_t count(std::size_t count) override {
    auto number = static_cast<std::int64_t>(count);
    pass(number);
    require(!is_restoring() || static_cast<std::size_t>(number) <= fields_->size());
    return static_cast<std::size_t>(number);
  }
  void random_state(std::uint64_t& state) override { (*this)(state); }
  [[nodiscard]] Value parameter(const std::string& name) const override { throw Error(name); }

 private:
  void share(std::shared_ptr<void>& /*object*/, const detail::ArchivedType& /*type*/) override {
    refuse_damage();
  }
  void field(std::int64_t& number) override { pass(number); }
  void field(double& number) override { pass(number); }
  void field(std::string& text) override { pass(text); }
  void field(Value& value) override { pass(value); }
  void field(Completion& /*completion*/) override { refuse_damage(); }
  [[noreturn]] void refuse_damage() const override { throw Error("damaged"); }

  template <typename Field>
  void pass(Field& item) {
    if (!is_restoring()) return void(fields_->emplace_back(std::in_place_type<Field>, item));
    require(!fields_->empty() && std::holds_alternative<Field>(fields_->front()));
    item = std::get<Field>(fields_->front());
    fields_->pop_front();
  }

  SavedFields* fields_;
};

class NoHost final : public ServiceHost {
 public:
  World& world() override { throw Error("no world"); }
  [[nodiscard]] std::uint64_t seed() const override { return 1; }
  [[nodiscard]] std::string_view name_of(std::uint64_t /*agent*/) const override { return "a"; }
  [[nodiscard]] std::optional<std::uint64_t> find_agent(std::string_view /*name*/) const override {
    return std::nullopt;
  }
  void wake_after(double /*milliseconds*/, Value /*token*/) override {}
  void signal(std::span<const std::uint64_t> /*agents*/, const Value& /*event*/) override {}
  void signal_all(const Value& /*event*/) override {}
};

constexpr Slot population = 6;

void ask_for_changes(Spaces& spaces, int round) {
  Translator translator;
  Builder& make = translator;
  for (Slot slot = 1; slot < population; ++slot) {
    spaces.published.request(slot, make.literal("v"), make.literal("at", slot % 2, round));
    spaces.grid->request({slot, Grid::Request::Kind::to_free});
    spaces.layers.request({slot, Layers::Request::Kind::add, 0, slot, 1});
    spaces.plane->request({slot, Point{1.0 * slot, 2.0 * round}});
    spaces.network->request({slot});
  }
}

void commit_all(Spaces& spaces) {
  const data::RandomStream random(5);
  Members& members = spaces.members;
  static_cast<void>(spaces.published.commit(members));
  if (spaces.grid) {
    static_cast<void>(spaces.grid->commit(members, random));
    static_cast<void>(spaces.layers.commit(spaces.grid->shape(), members, random));
  }
  if (spaces.plane) static_cast<void>(spaces.plane->commit(members));
  if (spaces.network) static_cast<void>(spaces.network->commit(members, NoHost(), random));
}

SavedFields saved(Spaces& spaces) {
  SavedFields fields;
  ListArchive archive(fields, false);
  spaces.archive(archive);
  return fields;
}

// It has state, requests that wait, and a killed agent.
void fill_spaces(Spaces& spaces) {
  for (Slot slot = 0; slot < population; ++slot) spaces.members.add(slot + 1);
  spaces.grid = std::make_unique<Grid>(GridShape{3, 3}, 1);
  spaces.layers.add("mud", spaces.grid->shape(), 2);
  spaces.plane = std::make_unique<Plane>(Point{9, 9}, true);
  spaces.network = std::make_unique<Network>(generator_named(literal("ring", 2)));
  ask_for_changes(spaces, 1);
  commit_all(spaces);
  ask_for_changes(spaces, 2);
  Changes changes;
  spaces.remove(2, changes);
}

TEST(SpaceArchive, ACopyGoesOnAsTheOriginalDoes) {
  Spaces original;
  fill_spaces(original);
  SavedFields fields = saved(original);
  Spaces copy;
  ListArchive archive(fields, true);
  copy.archive(archive);
  EXPECT_TRUE(fields.empty());
  commit_all(original);
  commit_all(copy);
  EXPECT_TRUE(saved(copy) == saved(original));
  Translator translator;
  Builder& make = translator;
  const std::optional<Shown> value = copy.published.find(make.literal("at", 1, 2));
  EXPECT_EQ(copy.published.column(make.literal("v"))->count(value.value_or(Shown())), 3U);
  EXPECT_EQ(copy.network->link_count(), 3U);
  EXPECT_EQ(copy.plane->nearest_to(3), 4U);
}

TEST(SpaceArchive, AWrongNumberIsRefusedOrHarmless) {
  Spaces original;
  fill_spaces(original);
  const SavedFields whole = saved(original);
  int refused = 0;
  for (std::size_t index = 0; index < whole.size(); ++index) {
    if (!std::holds_alternative<std::int64_t>(whole[index])) continue;
    for (const std::int64_t wrong : {-1, 0, 1000}) {
      SavedFields fields = whole;
      fields[index].emplace<std::int64_t>(wrong);
      try {
        Spaces copy;
        ListArchive archive(fields, true);
        copy.archive(archive);
        commit_all(copy);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace conatus::space
