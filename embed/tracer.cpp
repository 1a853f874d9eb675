#include "embed/tracer.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "embed/labels.h"
#include "runtime/term/meter.h"

namespace conatus::engine::tracing {
namespace {

constexpr std::size_t longest_traced_term = 100'000;

// Tracing must not change a run, so it is under none of the run's limits.
std::string traced_text(const Value& value) {
  const Limits roomy = {.text = UINT64_MAX};
  const meter::Scope unpaid(roomy);
  return value.kind() == Value::Kind::code
             ? value.text()
             : source_within(Translator().term(value), longest_traced_term);
}

// Such as bid(bidder(ann), price(3)).
bool is_record(const Value& value) {
  if (value.kind() != Value::Kind::literal || value.items().empty()) return false;
  std::set<std::string> names = {"t", "kind", "agent"};
  return std::ranges::all_of(value.items(), [&](const Value& field) {
    return field.kind() == Value::Kind::literal && field.items().size() == 1 &&
           names.insert(field.text()).second;
  });
}

bool is_plain_atom(const Value& value) {
  return value.kind() == Value::Kind::literal && value.items().empty() &&
         value.annotations().empty() && !value.is_negated() && value.space() == "default";
}

// Later releases take the kinds that they add from behind the prefix.
bool is_reserved(const Value& record) {
  if (record.is("metric", 2) && record[0].is("name", 1) && record[1].is("value", 1)) return false;
  const std::string& kind = record.text();
  return kind == "header" || kind == "end" || kind.starts_with("conatus_") ||
         std::ranges::count(own_kinds, kind) > 0;
}

Record json_of_number(double number) {
  constexpr double largest_exact = 9e15;
  if (!std::isfinite(number)) return Value(number).to_string();
  const bool is_whole = number == std::trunc(number) && std::abs(number) < largest_exact;
  return is_whole ? Record(static_cast<std::int64_t>(number)) : Record(number);
}

Record fields_of(const Value& record);

Record json_of_item(const Value& value, bool may_be_record) {
  if (value.kind() == Value::Kind::number) return json_of_number(value.number());
  if (value.kind() == Value::Kind::string) return value.text();
  if (value.is("true", 0) || value.is("false", 0)) return value.is("true", 0);
  if (is_plain_atom(value)) return value.text();
  if (may_be_record && is_record(value)) return fields_of(value);
  if (value.kind() != Value::Kind::list || value.tail() != nullptr) return traced_text(value);
  Record items = Record::array();
  for (const Value& item : value.items()) items.push_back(json_of_item(item, true));
  return items;
}

Record fields_of(const Value& record) {
  Record fields = Record::object();
  for (const Value& field : record.items()) fields[field.text()] = json_of(field[0]);
  return fields;
}

}  // namespace

Record json_of(const Value& value) { return json_of_item(value, false); }

std::string text_of(const Record& record) {
  return record.dump(-1, ' ', false, Record::error_handler_t::replace);
}

Record Tracer::header(std::uint64_t seed) const {
  Record parameters = Record::object();
  for (const auto& [name, value] : session_->parameters().all()) parameters[name] = json_of(value);
  // The seed is text, since JSON readers round large numbers.
  return {{"kind", "header"},
          {"format", "conatus-trace"},
          {"version", trace_version},
          {"seed", std::to_string(seed)},
          {"clock", session_->system().clock().is_simulated() ? "virtual" : "real"},
          {"parameters", parameters}};
}

Record Tracer::ending() const {
  Record metrics = Record::object();
  for (const auto& [name, value] : session_->metrics()) metrics[name] = json_of_number(value);
  return {{"t", json_of_number(session_->now() / 1000)}, {"kind", "end"}, {"metrics", metrics}};
}

void Tracer::add(std::string_view kind, std::string_view agent, const Record& fields) {
  if (!wants(kind)) return;
  Record event = {{"t", json_of_number(session_->now() / 1000)}, {"kind", kind}};
  if (!agent.empty()) event["agent"] = agent;
  event.update(fields);
  record(std::move(event));
}

void Tracer::printed(std::string_view agent, std::string_view line) {
  add("print", agent, {{"text", line}});
  next_->printed(agent, line);
}

void Tracer::wrote(std::string_view agent, std::string_view text) {
  add("print", agent, {{"text", text}});
  next_->wrote(agent, text);
}

void Tracer::reported(const syntax::Diagnostic& diagnostic) {
  add("problem", "", {{"text", syntax::render(diagnostic)}});
  next_->reported(diagnostic);
}

void Tracer::delivered(const Message& message) {
  next_->delivered(message);
  if (!wants("message")) return;
  Record fields = {
      {"to", message.receiver->name().text()},
      {"performative", message.performative.is_string() || message.performative.is_atom()
                           ? std::string(message.performative.text())
                           : source_within(message.performative, longest_traced_term)},
      {"content", source_within(message.content, longest_traced_term)},
      {"id", message.id}};
  if (message.in_reply_to != 0) fields["in_reply_to"] = message.in_reply_to;
  add("message", message.sender.text(), fields);
}

void Tracer::goal_changed(std::string_view agent, const GoalChange& change) {
  Record fields = {{"goal", change.goal}, {"state", change.state}};
  if (!change.reason.empty()) fields["reason"] = change.reason;
  add("goal", agent, fields);
  next_->goal_changed(agent, change);
}

void Tracer::traced(std::string_view agent, const Value& event) {
  if (!is_record(event) || is_reserved(event)) {
    add("event", agent, {{"term", traced_text(event)}});
  } else if (wants(event.text())) {
    add(event.text(), agent, fields_of(event));
  }
  next_->traced(agent, event);
}

void Tracer::acted(std::string_view agent, const Value& action, std::string_view state,
                   const Value* reason) {
  Record fields = {{"action", traced_text(action)}, {"state", state}};
  if (reason != nullptr) fields["reason"] = json_of(*reason);
  add("action", agent, fields);
  next_->acted(agent, action, state, reason);
}

void Tracer::joined(Agent& agent) {
  add("joined", agent.name().text(), {{"role", role_of(agent)}});
  next_->joined(agent);
}

void Tracer::left(Agent& agent) {
  add("left", agent.name().text(), Record::object());
  next_->left(agent);
}

void Tracer::measured(const std::string& name, double value) {
  add("metric", "", {{"name", name}, {"value", json_of_number(value)}});
  next_->measured(name, value);
}

void Tracer::changed_parameter(const std::string& name, const Value& value) {
  add("parameter", "", {{"name", name}, {"value", json_of(value)}});
  next_->changed_parameter(name, value);
}

}  // namespace conatus::engine::tracing
