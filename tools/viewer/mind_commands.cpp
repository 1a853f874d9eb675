#include "tools/viewer/mind_commands.h"

#include <absl/cleanup/cleanup.h>

#include <array>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

#include "runtime/term/text.h"

namespace conatus::engine::viewer {
namespace {

using cli::Record;

constexpr std::size_t most_shown = 200;

Record pairs_of(const inspect::NamedValues& values) {
  Record pairs = Record::array();
  for (const auto& [name, value] : values) pairs.push_back(Record::array({name, value}));
  return pairs;
}

template <typename Items, typename Convert>
Record array_of(Items&& items, const Convert& convert) {
  Record array = Record::array();
  for (const auto& item : std::forward<Items>(items)) array.push_back(convert(item));
  return array;
}

template <typename Item, typename Convert>
Record excerpt_of(const inspect::Excerpt<Item>& excerpt, const Convert& convert) {
  return {{"items", array_of(excerpt.items, convert)}, {"total", excerpt.total}};
}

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

Record json_of_decision(const inspect::Decision& decision) {
  const auto json_of_verdict = [](const inspect::Verdict& verdict) -> Record {
    constexpr std::array kinds = {"rejected", "chosen", "untried"};
    return {{"kind", kinds.at(static_cast<std::size_t>(verdict.kind))},
            {"plan", verdict.plan},
            {"place", json_of(verdict.place)},
            {"reason", verdict.reason}};
  };
  return {{"t", to_seconds(decision.time)},
          {"event", decision.event},
          {"verdicts", array_of(decision.verdicts, json_of_verdict)}};
}

Record json_of_breakpoint(const inspect::Breakpoint& breakpoint) {
  return {{"id", breakpoint.id},
          {"agent", breakpoint.agents},
          {"file", breakpoint.file},
          {"line", breakpoint.line},
          {"event", breakpoint.event}};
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

void MindCommands::note(const Message& message) {
  constexpr std::size_t most_kept = 20'000;
  if (letters_.size() == most_kept) letters_.pop_front();
  letters_.push_back({pilot_->now(), std::string(message.sender.text()),
                      std::string(message.receiver->name().text()),
                      inspect::text_of(message.performative), inspect::text_of(message.content)});
}

Record MindCommands::answer(const std::string& name, const nlohmann::json& command) {
  const auto text = [&](const char* field) { return command.value(field, ""); };
  const auto agent = [&]() -> Agent& { return pilot_->examiner().agent(text("agent")); };
  if (name == "agents") return agents(text("search"));
  if (name == "mind") return mind(agent(), command);
  if (name == "source") return source(text("file"));
  if (name == "query") return query(agent(), text("formula"));
  if (name == "goal") {
    Agent& chosen = agent();
    pilot_->check_can_go_on();
    pilot_->examiner().post_goal(chosen, text("goal"));
    pilot_->wake();
  } else if (name == "break") {
    pilot_->add({.agents = text("agent"),
                 .file = text("file"),
                 .line = command.value("line", 0U),
                 .event = text("event")});
  } else if (name == "unbreak") {
    pilot_->remove(command.value("id", 0));
  } else if (name == "step_formula") {
    pilot_->step_formula(std::string(agent().name().text()),
                         command.value("intention", std::uint64_t{0}));
  } else {
    throw Error("there is no command named " + name);
  }
  return Record::object();
}

Record MindCommands::agents(const std::string& search) const {
  const std::string wanted = lower_case(search);
  inspect::Excerpt<const Agent*> found;
  for (const Resident* agent = pilot_->session().system().population().oldest(); agent != nullptr;
       agent = agent->newer) {
    if (!wanted.empty() && lower_case(agent->name().text()).find(wanted) == std::string::npos)
      continue;
    if (++found.total <= most_shown) found.items.push_back(agent);
  }
  return excerpt_of(found, [](const Agent* agent) -> Record {
    return {{"name", agent->name().text()}, {"role", inspect::role_of(*agent)}};
  });
}

Record MindCommands::mind(Agent& agent, const nlohmann::json& command) const {
  constexpr std::size_t most_intentions = 30;
  pilot_->focus_on(std::string(agent.name().text()));
  const auto json_of_belief = [](const inspect::BeliefView& belief) -> Record {
    return {{"text", belief.text}, {"sources", belief.sources}};
  };
  return {
      {"beliefs", excerpt_of(inspect::beliefs_of(agent, command.value("search", ""), most_shown),
                             json_of_belief)},
      {"events", excerpt_of(inspect::events_of(agent, most_shown), std::identity())},
      {"intentions", excerpt_of(inspect::intentions_of(agent, most_intentions), json_of_intention)},
      {"messages", messages(agent.name().text(), command.value("partner", ""))},
      {"decisions", array_of(std::views::reverse(pilot_->decisions_of(agent)), json_of_decision)},
      {"breakpoints", array_of(pilot_->breakpoints(), json_of_breakpoint)},
      {"files", files_of(agent)}};
}

Record MindCommands::messages(std::string_view agent, const std::string& partner) const {
  inspect::Excerpt<const Letter*> found;
  std::set<std::string_view> partners;
  for (const Letter& letter : std::views::reverse(letters_)) {
    if (letter.sender != agent && letter.receiver != agent) continue;
    const std::string& other = letter.sender == agent ? letter.receiver : letter.sender;
    partners.insert(other);
    if ((partner.empty() || partner == other) && ++found.total <= most_shown)
      found.items.push_back(&letter);
  }
  Record messages = excerpt_of(found, [](const Letter* letter) -> Record {
    return {{"t", to_seconds(letter->time)},
            {"from", letter->sender},
            {"to", letter->receiver},
            {"performative", letter->performative},
            {"content", letter->content}};
  });
  messages["partners"] = array_of(partners, std::identity());
  return messages;
}

Record MindCommands::query(Agent& agent, const std::string& formula) {
  constexpr std::size_t most_answers = 50;
  Record answers = Record::array();
  std::vector<std::string> warnings;
  const Resident& resident = static_cast<Resident&>(agent);
  const absl::Cleanup wake = [&, was_scheduled = resident.is_scheduled] {
    if (resident.is_scheduled && !was_scheduled) pilot_->wake();
  };
  const auto keep = [&](const inspect::NamedValues& values) {
    answers.push_back(pairs_of(values));
    return answers.size() < most_answers && !values.empty();
  };
  pilot_->examiner().query(agent, formula, keep, &warnings);
  return {{"answers", answers}, {"isCut", answers.size() == most_answers}, {"warnings", warnings}};
}

Record MindCommands::source(const std::string& name) const {
  for (const syntax::SourceFile& file : pilot_->session().files()) {
    if (file.name() == name) return {{"text", file.text()}};
  }
  throw Error("the project has no file named " + name);
}

}  // namespace conatus::engine::viewer
