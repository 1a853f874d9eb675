// The parts of a mind in the form that page/minds/mind.ts gives.
#pragma once

#include <deque>
#include <nlohmann/json.hpp>

#include "tools/inspect/debugger.h"
#include "tools/trace/tracer.h"

namespace conatus::engine::viewer {

// Of any one list.
inline constexpr std::size_t most_shown = 200;

template <typename Items, typename Convert>
[[nodiscard]] cli::Record array_of(Items&& items, const Convert& convert) {
  cli::Record array = cli::Record::array();
  for (const auto& item : std::forward<Items>(items)) array.push_back(convert(item));
  return array;
}

template <typename Item, typename Convert>
[[nodiscard]] cli::Record excerpt_of(const inspect::Excerpt<Item>& excerpt,
                                     const Convert& convert) {
  return {{"items", array_of(excerpt.items, convert)}, {"total", excerpt.total}};
}

// Its file and line, where it has them.
[[nodiscard]] cli::Record json_of(const syntax::Span& place);
[[nodiscard]] cli::Record json_of(const inspect::Progress& progress);
[[nodiscard]] cli::Record pairs_of(const inspect::NamedValues& values);
// Its events, intentions, decisions and files.
[[nodiscard]] cli::Record activity_of(Agent& agent, const std::deque<inspect::Decision>& decisions);

}  // namespace conatus::engine::viewer
