#include "tools/viewer/mind_commands.h"

#include <absl/cleanup/cleanup.h>

#include <ranges>

#include "runtime/term/meter.h"
#include "tools/inspect/belief_search.h"
#include "tools/viewer/mind_json.h"

namespace conatus::engine::viewer {
namespace {

using tracing::Record;

// Looking must not fail, nor count against the run.
Limits limits_for_looking() { return {.memory = UINT64_MAX / 2}; }

Record json_of_breakpoint(const inspect::Breakpoint& breakpoint) {
  return {{"id", breakpoint.id},
          {"agent", breakpoint.agents},
          {"file", breakpoint.file},
          {"line", breakpoint.line},
          {"event", breakpoint.event}};
}

Record json_of_entry(const Roster::Entry* entry) {
  return {{"id", entry->id},
          {"name", entry->name},
          {"label", entry->label()},
          {"role", entry->role},
          {"killedAt", entry->agent != nullptr ? Record() : Record(to_seconds(entry->last.time))}};
}

Record json_of_letter(const MessageLog::Letter* letter) {
  return {{"number", letter->number},
          {"t", to_seconds(letter->time)},
          {"from", letter->sender.label},
          {"to", letter->receiver.label},
          {"performative", letter->performative},
          {"content", letter->content}};
}

Record beliefs_of(const Roster::Entry& entry, const inspect::BeliefSearch& search) {
  inspect::Excerpt<inspect::BeliefView> found;
  if (entry.agent != nullptr) {
    found = inspect::beliefs_of(*entry.agent, search, most_shown);
  } else {
    for (const inspect::BeliefView& belief : entry.last.beliefs) {
      if ((search.wants_all() || search.fits(belief)) && ++found.total <= most_shown)
        found.items.push_back(belief);
    }
  }
  return excerpt_of(found, [](const inspect::BeliefView& belief) -> Record {
    return {{"text", belief.text}, {"sources", belief.sources}};
  });
}

}  // namespace

void MindCommands::left(Agent& agent) {
  const Limits limits = limits_for_looking();
  const meter::Scope unpaid(limits);
  // A later agent of the same name must not inherit these.
  if (controller_->is_stepping(agent)) controller_->pause();
  for (const inspect::Breakpoint& breakpoint : controller_->breakpoints()) {
    if (breakpoint.agents == agent.name().text() && !controller_->is_seeking())
      controller_->remove(breakpoint.id);
  }
  Roster::LastState last = {
      controller_->now(),
      inspect::beliefs_of(agent, {"", controller_->session().translator()}, SIZE_MAX).items,
      tracing::text_of(activity_of(agent, controller_->forget(agent)))};
  for (const std::uint64_t id : roster_.retire(agent, std::move(last))) messages_.forget(id);
}

void MindCommands::delivered(const Message& message) {
  ++delivered_;
  if (controller_->is_in_past()) return;
  const auto party = [&](const Term& name) -> MessageLog::Party {
    const Roster::Entry* entry = roster_.latest_named(name.text());
    if (entry == nullptr) return {0, std::string(name.text())};
    return {entry->id, entry->label()};
  };
  messages_.add({controller_->now(), party(message.sender), party(message.receiver->name()),
                 inspect::text_of(message.performative), inspect::text_of(message.content),
                 delivered_});
}

inspect::Memento MindCommands::remember() {
  return {[this, delivered = delivered_] {
    delivered_ = delivered;
    roster_.rewind(controller_->session().system().population());
  }};
}

Record MindCommands::answer(const std::string& name, const nlohmann::json& command) {
  const auto text = [&](const char* field) { return command.value(field, ""); };
  const auto agent_name = [&] { return std::string(living_agent_in(command).name().text()); };
  if (name == "agents")
    return excerpt_of(roster_.search(text("search"), most_shown), json_of_entry);
  if (name == "breakpoints") return array_of(controller_->breakpoints(), json_of_breakpoint);
  if (name == "messages") {
    constexpr std::uint64_t most_in_diagram = 500;
    return array_of(messages_.latest(delivered_, most_in_diagram), json_of_letter);
  }
  if (name == "mind") return mind(entry_in(command), command);
  if (name == "source") return source(text("file"));
  if (name == "query") return query(living_agent_in(command), text("formula"));
  if (name == "goal") return post(living_agent_in(command), text("goal"));
  if (name == "progress") {
    return array_of(command.at("goals"), [&](const nlohmann::json& goal) {
      return json_of(controller_->progress_of(goal.get<std::size_t>()));
    });
  }
  if (name == "break") {
    const bool is_for_all = !command.contains("id") && text("agent").empty();
    controller_->add({.agents = is_for_all ? "" : agent_name(),
                      .file = text("file"),
                      .line = command.value("line", 0U),
                      .event = text("event")});
  } else if (name == "unbreak") {
    controller_->remove(command.value("id", 0));
  } else if (name == "step_formula") {
    controller_->step_formula(agent_name(), command.value("intention", std::uint64_t{0}));
  } else if (name == "step_back") {
    const bool is_for_all = !command.contains("id") && text("agent").empty();
    controller_->step_back(is_for_all ? nullptr : &living_agent_in(command));
  } else {
    throw Error("there is no command named " + name);
  }
  return Record::object();
}

const Roster::Entry& MindCommands::entry_in(const nlohmann::json& command) const {
  const std::string name = command.value("agent", "");
  const bool has_id = command.contains("id");
  const Roster::Entry* entry =
      has_id ? roster_.find(command["id"].get<std::uint64_t>()) : roster_.latest_named(name);
  if (entry != nullptr) return *entry;
  if (has_id && command["id"] > controller_->session().system().population().ever_created())
    throw Error(name + " has yet to be created at this moment");
  throw Error(has_id ? name + " was killed so long ago that it is no longer kept"
                     : "there is no agent named " + name);
}

Agent& MindCommands::living_agent_in(const nlohmann::json& command) const {
  const Roster::Entry& entry = entry_in(command);
  if (entry.agent == nullptr)
    throw Error(entry.label() + " has been killed, so it can only be looked at");
  return *entry.agent;
}

Record MindCommands::mind(const Roster::Entry& entry, const nlohmann::json& command) const {
  const Limits limits = limits_for_looking();
  const meter::Scope unpaid(limits);
  if (entry.agent != nullptr) controller_->focus_on(entry.name);
  Record mind = entry.agent != nullptr
                    ? activity_of(*entry.agent, controller_->decisions_of(*entry.agent))
                    : Record::parse(entry.last.activity);
  mind["agent"] = json_of_entry(&entry);
  mind["beliefs"] =
      beliefs_of(entry, {command.value("search", ""), controller_->session().translator()});
  mind["messages"] = messages(entry.id, command.value("partner", ""));
  return mind;
}

Record MindCommands::messages(std::uint64_t agent, const std::string& partner) const {
  using Letter = MessageLog::Letter;
  const MessageLog::Correspondence& own = messages_.of(agent);
  inspect::Excerpt<const Letter*> found;
  std::map<std::string_view, std::uint64_t> partners;
  for (const auto& letter : std::views::reverse(own.letters)) {
    if (letter->number > delivered_) continue;
    const MessageLog::Party& other = letter->sender.id == agent ? letter->receiver : letter->sender;
    partners.try_emplace(other.label, other.id);
    if ((partner.empty() || partner == other.label) && ++found.total <= most_shown)
      found.items.push_back(letter.get());
  }
  Record messages = excerpt_of(found, json_of_letter);
  messages["dropped"] = own.dropped;
  messages["partners"] = array_of(partners, [&](const auto& each) -> Record {
    const Roster::Entry* entry = roster_.find(each.second);
    return {{"label", each.first},
            {"isKilled", each.second != 0 && (entry == nullptr || entry->agent == nullptr)}};
  });
  return messages;
}

Record MindCommands::query(Agent& agent, const std::string& formula) {
  const absl::Cleanup note = [&, effects = controller_->agent_access().effects()] {
    if (controller_->agent_access().effects() == effects) return;
    controller_->note_change([this, name = std::string(agent.name().text()), formula] {
      static_cast<void>(answers_to(controller_->agent_access().agent(name), formula));
    });
    if (agent.is_scheduled || controller_->state() != inspect::RunController::State::ended)
      controller_->wake();
  };
  return answers_to(agent, formula);
}

Record MindCommands::answers_to(Agent& agent, const std::string& formula) const {
  constexpr std::size_t most_answers = 50;
  Record answers = Record::array();
  std::vector<std::string> warnings;
  const auto keep = [&](const inspect::NamedValues& values, bool has_variables) {
    answers.push_back(pairs_of(values));
    return answers.size() < most_answers && has_variables;
  };
  controller_->agent_access().query(agent, formula, keep, &warnings);
  return {{"answers", answers}, {"isCut", answers.size() == most_answers}, {"warnings", warnings}};
}

Record MindCommands::post(Agent& agent, const std::string& goal) {
  controller_->check_can_go_on();
  static_cast<void>(controller_->session().translator().read(goal));  // A typo changes nothing.
  controller_->note_change([this, name = std::string(agent.name().text()), goal] {
    controller_->post_goal(controller_->agent_access().agent(name), goal);
  });
  const absl::Cleanup wake = [&] { controller_->wake(); };
  return {{"goal", controller_->post_goal(agent, goal)}};
}

Record MindCommands::source(const std::string& name) const {
  // After a reload there are several of the name.
  for (Agent& agent : controller_->session().system().population().agents()) {
    for (const Term& code : agent.plans().all()) {
      const syntax::SourceFile* file = plan_of(code).span.file;
      if (file != nullptr && file->name() == name) return {{"text", file->text()}};
    }
  }
  for (const syntax::SourceFile& file : controller_->session().files()) {
    if (file.name() == name) return {{"text", file.text()}};
  }
  throw Error("the project has no file named " + name);
}

}  // namespace conatus::engine::viewer
