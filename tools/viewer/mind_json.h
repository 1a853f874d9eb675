// The parts of a mind in the form that page/minds/mind.ts gives.
#pragma once

#include <deque>
#include <nlohmann/json.hpp>

#include "embed/tracer.h"
#include "tools/inspect/debugger.h"

namespace conatus::engine::viewer {

// Of any one list.
inline constexpr std::size_t most_shown = 200;

template <typename Items, typename Convert>
[[nodiscard]] tracing::Record array_of(Items&& items, const Convert& convert) {
  tracing::Record array = tracing::Record::array();
  for (const auto& item : std::forward<Items>(items)) array.push_back(convert(item));
  return array;
}

template <typename Item, typename Convert>
[[nodiscard]] tracing::Record excerpt_of(const inspect::Excerpt<Item>& excerpt,
                                         const Convert& convert) {
  return {{"items", array_of(excerpt.items, convert)}, {"total", excerpt.total}};
}

// Its file and line, where it has them.
[[nodiscard]] tracing::Record json_of(const syntax::Span& place);
[[nodiscard]] tracing::Record json_of(const inspect::Progress& progress);
[[nodiscard]] tracing::Record pairs_of(const inspect::NamedValues& values);
// Its events, intentions, decisions and files.
[[nodiscard]] tracing::Record activity_of(Agent& agent,
                                          const std::deque<inspect::Decision>& decisions);

}  // namespace conatus::engine::viewer
