#include "tools/manual/reference.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace conatus::engine::manual {
namespace {

constexpr std::string_view introduction = R"(# Actions and functions

`conatus doc --markdown` writes this page from the declarations. `conatus doc NAME` shows one entry,
and `conatus doc math` lists a family.

An argument marked `+` must be bound, one marked `-` is a result, and one marked `?` may be either.
Those in brackets may be left out, and `...` allows more. An action is a step of a plan or a part of
a condition. A function is written inside a term, as in `X = math.abs(-3)`.

An example is the body of a plan, or a whole program if it ends with a full stop. It shows what an
agent named `bob` prints with `--clock virtual --seed 1`. Some examples need more:

- Those for `world` and `social` take place in the room that `conatus new --template world` makes.
  If they are about jobs or named rooms, they take place in that of `--template venue`.
- Those that read a file in `examples/` need that folder of conatus beside the agent's file. Its
  data is synthetic.
)";

// Its place on the page, and its title.
std::pair<int, std::string> section_of(const Topic& topic) {
  if (topic.kind == TopicKind::environment) return {2, "Environments"};
  const std::size_t dot = topic.name.find('.', 1);
  if (dot == std::string::npos) return {0, "Core"};
  return {1, topic.name.substr(0, dot)};
}

}  // namespace

std::string topic_list(std::span<const Topic> topics) {
  std::size_t width = 0;
  for (const Topic& topic : topics) width = std::max(width, topic.name.size());
  std::string list;
  for (const Topic& topic : topics)
    list += fmt::format("{:{}}  {}\n", topic.name, width, topic.summary);
  return list;
}

std::string reference_page(std::span<const Topic> topics) {
  std::map<std::pair<int, std::string>, std::string> sections;
  for (const Topic& topic : topics)
    sections[section_of(topic)] +=
        fmt::format("\n### `{}`\n\n{}", topic.signature, as_markdown(topic));
  std::string page(introduction);
  for (const auto& [section, entries] : sections)
    page += fmt::format("\n## {}\n{}", section.second, entries);
  return page;
}

}  // namespace conatus::engine::manual
