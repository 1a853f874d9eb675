#include "tools/viewer/mind_json.h"

#include <array>
#include <ranges>

namespace conatus::engine::viewer {
namespace {

using tracing::Record;

Record json_of_intention(const inspect::IntentionView& intention) {
  const auto json_of_frame = [](const inspect::FrameView& frame) -> Record {
    return {{"trigger", frame.trigger},
            {"formula", frame.formula},
            {"place", json_of(frame.place)},
            {"bindings", pairs_of(frame.bindings)}};
  };
  return {{"id", intention.id},
          {"state", intention.state},
          {"depth", intention.depth},
          {"frames", array_of(intention.frames, json_of_frame)}};
}

Record json_of_cause(const Cause& cause) {
  return {{"depth", cause.depth}, {"place", json_of(cause.place)}, {"text", cause.text}};
}

Record json_of_decision(const inspect::Decision& decision) {
  const auto json_of_verdict = [](const inspect::Verdict& verdict) -> Record {
    constexpr std::array kinds = {"rejected", "chosen", "untried"};
    return {{"kind", kinds.at(static_cast<std::size_t>(verdict.kind))},
            {"plan", verdict.plan},
            {"place", json_of(verdict.place)},
            {"reason", verdict.reason},
            {"causes", array_of(verdict.causes, json_of_cause)}};
  };
  return {{"t", to_seconds(decision.time)},
          {"event", decision.event},
          {"verdicts", array_of(decision.verdicts, json_of_verdict)},
          {"progress", decision.progress ? json_of(*decision.progress) : Record()}};
}

// Its own comes first.
std::vector<std::string> files_of(Agent& agent) {
  std::vector<std::string> names;
  const auto add = [&](const syntax::SourceFile* file) {
    if (file != nullptr && std::ranges::count(names, file->name()) == 0)
      names.push_back(file->name());
  };
  add(agent.program().file);
  for (const Term& code : agent.plans().all()) add(plan_of(code).span.file);
  return names;
}

}  // namespace

Record json_of(const syntax::Span& place) {
  if (place.file == nullptr) return Record::object();
  return {{"file", place.file->name()}, {"line", place.file->position(place.begin).line}};
}

Record json_of(const inspect::Progress& progress) {
  constexpr std::array states = {"waiting", "under_way", "achieved",
                                 "failed",  "handled",   "dropped"};
  return {{"state", states.at(static_cast<std::size_t>(progress.state))},
          {"formula", progress.formula},
          {"place", json_of(progress.place)}};
}

Record pairs_of(const inspect::NamedValues& values) {
  Record pairs = Record::array();
  for (const auto& [name, value] : values) pairs.push_back(Record::array({name, value}));
  return pairs;
}

Record activity_of(Agent& agent, const std::deque<inspect::Decision>& decisions) {
  constexpr std::size_t most_intentions = 30;
  return {
      {"events", excerpt_of(inspect::events_of(agent, most_shown), std::identity())},
      {"intentions", excerpt_of(inspect::intentions_of(agent, most_intentions), json_of_intention)},
      {"decisions", array_of(std::views::reverse(decisions), json_of_decision)},
      {"files", files_of(agent)}};
}

}  // namespace conatus::engine::viewer
