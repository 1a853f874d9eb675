// Checks the parts of an action's arguments or of a file, and names the part that is wrong.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "conatus/value.h"
#include "stdlib/data/toml.h"

namespace conatus::data {

// These throw Error: "<field> needs <expected>, but got <found>".
[[noreturn]] void refuse_field(std::string_view field, std::string_view expected,
                               const Value& found);
[[nodiscard]] double number_in(std::string_view field, const Value& value, double least,
                               double most);
[[nodiscard]] std::size_t whole_in(std::string_view field, const Value& value, std::size_t least,
                                   std::size_t most);
// For a range that std::size_t may not hold.
[[nodiscard]] std::uint64_t large_whole_in(std::string_view field, const Value& value,
                                           std::uint64_t least, std::uint64_t most);
// A list of exactly `count` items, which `shape` shows.
[[nodiscard]] const std::vector<Value>& items_of(std::string_view field, const Value& value,
                                                 std::size_t count, std::string_view shape);
// A table's entries. It refuses more than `most`, for readers whose time grows as their square.
[[nodiscard]] const std::vector<Field>& entries_up_to(const Field& table, std::size_t most);

}  // namespace conatus::data
