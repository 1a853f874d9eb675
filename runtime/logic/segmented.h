// Containers that never move more than a few thousand items to grow, since that cannot pause. While
// they are small, they are a plain vector and a plain table.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include "runtime/term/pool.h"

namespace conatus::engine {

template <typename Item>
class SegmentedVector {
 public:
  SegmentedVector() = default;
  SegmentedVector(const SegmentedVector& other)
      : first_(other.first_), rest_(other.rest_ ? std::make_unique<Rest>(*other.rest_) : nullptr) {}
  SegmentedVector& operator=(const SegmentedVector&) = delete;
  ~SegmentedVector() = default;

  [[nodiscard]] std::size_t size() const {
    return rest_ ? (rest_->size() * segment_size) + rest_->back().size() : first_.size();
  }
  [[nodiscard, gnu::always_inline]] const Item& operator[](std::uint32_t index) const {
    if (index < segment_size) [[likely]]
      return first_[index];
    return (*rest_)[(index / segment_size) - 1][index % segment_size];
  }
  [[nodiscard, gnu::always_inline]] Item& operator[](std::uint32_t index) {
    return const_cast<Item&>(std::as_const(*this)[index]);
  }

  Item& emplace_back() {
    if (first_.size() < segment_size) [[likely]]
      return first_.emplace_back();
    if (!rest_ || rest_->back().size() == segment_size) add_segment();
    return rest_->back().emplace_back();
  }
  void grow_to(std::size_t count) {
    for (std::size_t present = size(); present < count; ++present) emplace_back();
  }

 private:
  static constexpr std::uint32_t segment_size = 2048;
  using Rest = pool::Vector<pool::Vector<Item>>;

  void add_segment() {
    pool::Vector<Item> segment;
    segment.reserve(segment_size);
    if (!rest_) rest_ = std::make_unique<Rest>(1);
    if (!rest_->back().empty()) rest_->emplace_back();
    rest_->back() = std::move(segment);
  }

  pool::Vector<Item> first_;
  std::unique_ptr<Rest> rest_;
};

// Its keys are hashes. Once it is large, they are spread over many tables, which each grow alone.
template <typename Value>
class SegmentedTable {
 public:
  // These two may move the values.
  [[nodiscard]] Value& operator[](std::uint64_t key) {
    if (only_.size() >= most_in_one) [[unlikely]]
      spread();
    return table_for(key)[key];
  }
  // Lets `change` alter the key's value, which has to be there, and drops it if that gives false.
  void update(std::uint64_t key, const auto& change) {
    Table& table = table_for(key);
    const auto found = table.find(key);
    if (!change(found->second)) table.erase(found);
  }
  [[nodiscard]] Value value_or_default(std::uint64_t key) const {
    const Table& table = tables_.empty() ? only_ : tables_[number_for(key)];
    const auto found = table.find(key);
    return found != table.end() ? found->second : Value();
  }
  // One that has been large counts as large.
  [[nodiscard]] bool is_smaller_than(std::size_t count) const {
    return tables_.empty() && only_.size() < count;
  }

 private:
  using Table =
      absl::flat_hash_map<std::uint64_t, Value, absl::Hash<std::uint64_t>, std::equal_to<>,
                          pool::Allocator<std::pair<const std::uint64_t, Value>>>;
  static constexpr std::size_t most_in_one = 1792;  // What 2,047 slots hold.
  static constexpr unsigned table_bits = 9;

  [[nodiscard]] static std::size_t number_for(std::uint64_t key) {
    return static_cast<std::size_t>((key * 0x9E3779B97F4A7C15U) >> (64 - table_bits));
  }
  [[nodiscard]] Table& table_for(std::uint64_t key) {
    return tables_.empty() ? only_ : tables_[number_for(key)];
  }
  void spread() {
    pool::Vector<Table> tables(std::size_t{1} << table_bits);
    for (Table& table : tables) table.reserve(2 * most_in_one >> table_bits);
    for (const auto& item : only_) tables[number_for(item.first)].insert(item);
    tables_ = std::move(tables);
    only_ = Table();
  }

  Table only_;
  pool::Vector<Table> tables_;
};

}  // namespace conatus::engine
