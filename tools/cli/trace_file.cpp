#include "tools/cli/trace_file.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <nlohmann/json.hpp>

#include "runtime/term/print.h"

namespace conatus::engine::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int trace_version = 1;

// Such as bid(bidder(ann), price(3)).
bool is_record(const Value& value) {
  if (value.kind() != Value::Kind::literal || value.items().empty()) return false;
  std::set<std::string> names = {"t", "kind", "agent"};
  return std::ranges::all_of(value.items(), [&](const Value& field) {
    return field.kind() == Value::Kind::literal && field.items().size() == 1 &&
           names.insert(field.text()).second;
  });
}

Json json_of_number(double number) {
  constexpr double largest_exact = 9e15;
  if (!std::isfinite(number)) return Value(number).to_string();
  const bool is_whole = number == std::trunc(number) && std::abs(number) < largest_exact;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json fields_of(const Value& record);

Json json_of(const Value& value, bool may_be_record = false) {
  if (value.kind() == Value::Kind::number) return json_of_number(value.number());
  if (value.kind() == Value::Kind::string) return value.text();
  if (value.is("true", 0) || value.is("false", 0)) return value.is("true", 0);
  if (may_be_record && is_record(value)) return fields_of(value);
  if (value.kind() != Value::Kind::list || value.tail() != nullptr) return value.to_source();
  Json items = Json::array();
  for (const Value& item : value.items()) items.push_back(json_of(item, true));
  return items;
}

Json fields_of(const Value& record) {
  Json fields = Json::object();
  for (const Value& field : record.items()) fields[field.text()] = json_of(field[0]);
  return fields;
}

std::string line_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

bool TraceFilter::wants(std::string_view kind) const {
  return (kinds.empty() || std::ranges::count(kinds, kind) > 0) &&
         std::ranges::count(skipped_kinds, kind) == 0;
}

void TraceFile::open(const std::filesystem::path& path, std::uint64_t seed) {
  path_ = path;
  file_.reset(std::fopen(path.c_str(), "wbe"));
  write_error_ = file_ ? 0 : errno;
  if (!file_) refuse();
  Json parameters = Json::object();
  for (const auto& [name, value] : session_->parameters().all()) parameters[name] = json_of(value);
  // The seed is text, since JSON readers round large numbers.
  pending_.insert(
      0, line_of({{"kind", "header"},
                  {"format", "conatus-trace"},
                  {"version", trace_version},
                  {"seed", std::to_string(seed)},
                  {"clock", session_->system().clock().is_simulated() ? "virtual" : "real"},
                  {"parameters", parameters}}));
}

void TraceFile::close() {
  Json metrics = Json::object();
  for (const auto& [name, value] : session_->metrics()) metrics[name] = json_of_number(value);
  pending_ += line_of(
      {{"t", json_of_number(session_->now() / 1000)}, {"kind", "end"}, {"metrics", metrics}});
  write_pending();
  if (std::fclose(file_.release()) != 0 && write_error_ == 0) write_error_ = errno;
  if (write_error_ != 0) refuse();
  for (const std::string& kind : filter_.kinds) {
    if (!kinds_seen_.contains(kind))
      next_->reported(syntax::warning({}, "the run had no event of the kind " + kind));
  }
}

void TraceFile::refuse() const {
  throw Error(fmt::format("cannot write {}: {}", path_.string(),
                          std::generic_category().message(write_error_)));
}

void TraceFile::add(std::string_view kind, std::string_view agent, const Json& fields) {
  constexpr std::size_t most_pending = 1U << 16U;
  if (!filter_.wants(kind)) return;
  if (!kinds_seen_.contains(kind)) kinds_seen_.emplace(kind);
  Json event = {{"t", json_of_number(session_->now() / 1000)}, {"kind", kind}};
  if (!agent.empty()) event["agent"] = agent;
  event.update(fields);
  bool names_any = false;
  bool names_wanted = filter_.agents.empty();
  for (const char* key : {"agent", "to", "speaker", "hearer"}) {
    const auto name = event.find(key);
    if (name == event.end() || !name->is_string()) continue;
    names_any = true;
    for (const std::string& pattern : filter_.agents)
      names_wanted |= fnmatch(pattern.c_str(), name->get_ref<const std::string&>().c_str(), 0) == 0;
  }
  if (names_wanted || !names_any) pending_ += line_of(event);
  if (pending_.size() > most_pending) write_pending();
}

void TraceFile::write_pending() {
  if (!file_) return;
  if (write_error_ == 0 &&
      (std::fwrite(pending_.data(), 1, pending_.size(), file_.get()) != pending_.size() ||
       std::fflush(file_.get()) != 0))
    write_error_ = errno;
  pending_.clear();
}

void TraceFile::flush() {
  write_pending();
  next_->flush();
}

void TraceFile::printed(std::string_view agent, std::string_view line) {
  add("print", agent, {{"text", line}});
  next_->printed(agent, line);
}

void TraceFile::wrote(std::string_view agent, std::string_view text) {
  add("print", agent, {{"text", text}});
  next_->wrote(agent, text);
}

void TraceFile::reported(const syntax::Diagnostic& diagnostic) {
  add("problem", "", {{"text", syntax::render(diagnostic)}});
  next_->reported(diagnostic);
}

void TraceFile::delivered(const Message& message) {
  Json fields = {{"to", message.receiver->name().text()},
                 {"performative", to_text(message.performative)},
                 {"content", to_string(message.content, Style::source)},
                 {"id", message.id}};
  if (message.in_reply_to != 0) fields["in_reply_to"] = message.in_reply_to;
  add("message", message.sender.text(), fields);
}

void TraceFile::goal_changed(std::string_view agent, const GoalChange& change) {
  Json fields = {{"goal", change.goal}, {"state", change.state}};
  if (!change.reason.empty()) fields["reason"] = change.reason;
  add("goal", agent, fields);
}

void TraceFile::traced(std::string_view agent, const Value& event) {
  if (!is_record(event)) return add("event", agent, {{"term", event.to_source()}});
  if (filter_.wants(event.text())) add(event.text(), agent, fields_of(event));
}

void TraceFile::acted(std::string_view agent, const Value& action, std::string_view state,
                      const Value* reason) {
  Json fields = {{"action", action.to_source()}, {"state", state}};
  if (reason != nullptr) fields["reason"] = json_of(*reason);
  add("action", agent, fields);
}

}  // namespace conatus::engine::cli
