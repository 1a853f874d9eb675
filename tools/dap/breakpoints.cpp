#include "tools/dap/breakpoints.h"

#include <fmt/format.h>

#include "tools/dap/stop_lines.h"
#include "tools/repl/entry.h"

namespace conatus::engine::dap {
namespace {

using Failures = inspect::Breakpoint::Failures;

Failures failures_of(const std::string& filter) {
  if (filter == "handled") return Failures::handled;
  if (filter == "unhandled") return Failures::unhandled;
  throw Error("the filters are unhandled, handled and end, but not " + filter);
}

Json unverified(const char* reason, std::string message) {
  return {{"verified", false}, {"reason", reason}, {"message", std::move(message)}};
}

}  // namespace

Json Breakpoints::filters() {
  return {{{"filter", "unhandled"},
           {"label", "Unhandled failures"},
           {"description", "A goal fails, and no failure plan applies"},
           {"default", true},
           {"supportsCondition", true}},
          {{"filter", "handled"},
           {"label", "Handled failures"},
           {"description", "A goal fails, and a failure plan is about to run"},
           {"supportsCondition", true}},
          {{"filter", "end"},
           {"label", "The end of the run"},
           {"description", "Look at the last beliefs, or go back from there"}}};
}

Breakpoints::Request Breakpoints::read_request(Kind kind, std::string subject, const Json& given) {
  const auto text = [&](const char* name) {
    return repl::trimmed(field_of<std::string>(given, name, ""));
  };
  return {kind, std::move(subject), 0, text("condition"), text("hitCondition"), text("logMessage")};
}

Json Breakpoints::set_lines(const Json& arguments) {
  const std::string file = sources_->identity_in(part_of(arguments, "source"));
  std::vector<Request> requests;
  for (const Json& given : array_in(arguments, "breakpoints")) {
    requests.push_back(read_request(Kind::line, file, given));
    requests.back().line = sources_->read_line(given);
  }
  return replace(Kind::line, file, requests);
}

Json Breakpoints::set_events(const Json& arguments) {
  std::vector<Request> requests;
  for (const Json& given : array_in(arguments, "breakpoints")) {
    requests.push_back(
        read_request(Kind::event, repl::trimmed(field_of<std::string>(given, "name")), given));
  }
  return replace(Kind::event, "", requests);
}

Json Breakpoints::set_filters(const Json& arguments) {
  std::vector<Request> requests;
  for (const std::string& name : field_of<std::vector<std::string>>(arguments, "filters", {}))
    requests.push_back({.kind = Kind::filter, .subject = name});
  for (const Json& given : array_in(arguments, "filterOptions"))
    requests.push_back(read_request(Kind::filter, field_of<std::string>(given, "filterId"), given));
  return replace(Kind::filter, "", requests);
}

// An editor sends all of a file's breakpoints when one changes. The others keep their counts.
Json Breakpoints::replace(Kind kind, const std::string& file,
                          const std::vector<Request>& requests) {
  std::list<Entry> old;
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (entry->request.kind == kind && (kind != Kind::line || entry->request.subject == file))
      old.splice(old.end(), entries_, entry);
  }
  Json descriptions = Json::array();
  for (const Request& request : requests) {
    // The editor may send back the line that the breakpoint was moved to.
    const auto same = std::ranges::find_if(old, [&](const Entry& each) {
      Request moved = each.request;
      if (each.description.contains("line")) moved.line = sources_->read_line(each.description);
      return request == each.request || request == moved;
    });
    if (same != old.end()) {
      entries_.splice(entries_.end(), old, same);
    } else {
      place(entries_.emplace_back(Entry{.id = ++last_id_, .request = request}));
    }
    descriptions.push_back(entries_.back().description);
  }
  for (Entry& entry : old) remove_from_run(entry);
  return {{"breakpoints", std::move(descriptions)}};
}

void Breakpoints::attach(Debuggee* debuggee) {
  debuggee_ = debuggee != nullptr && debuggee->launch().is_debugged ? debuggee : nullptr;
  for (Entry& entry : entries_) {
    entry.placed.clear();
    entry.hit_count.reset();
  }
  place_again();
}

void Breakpoints::place_again() {
  if (debuggee_ == nullptr) return;
  for (Entry& entry : entries_) {
    const Json before = entry.description;
    place(entry);
    if (entry.description != before)
      client_->announce("breakpoint", {{"reason", "changed"}, {"breakpoint", entry.description}});
  }
}

void Breakpoints::remove_from_run(Entry& entry) {
  for (const int id : std::exchange(entry.placed, {})) debuggee_->controller().remove(id);
}

void Breakpoints::place(Entry& entry) {
  remove_from_run(entry);
  const Request& request = entry.request;
  inspect::Breakpoint breakpoint = {
      .condition = [this, &entry](const inspect::Stop& stop) { return should_stop(entry, stop); }};
  entry.description = {{"verified", true}};
  try {
    if (debuggee_ != nullptr) check_texts(entry);
    if (debuggee_ == nullptr) {
      entry.description = unverified("pending", "no program is being debugged");
    } else if (request.kind == Kind::line) {
      place_on_line(entry, std::move(breakpoint));
    } else if (request.kind == Kind::event) {
      breakpoint.event = request.subject;
      entry.placed = {debuggee_->controller().add(std::move(breakpoint))};
    } else if (request.subject != "end") {
      breakpoint.failures = failures_of(request.subject);
      entry.placed = {debuggee_->controller().add(std::move(breakpoint))};
    }
  } catch (const Error& error) {
    entry.description = unverified("failed", error.what());
  }
  entry.description["id"] = entry.id;
}

void Breakpoints::check_texts(Entry& entry) const {
  const Request& request = entry.request;
  if (!request.condition.empty())
    static_cast<void>(debuggee_->session().translator().read(query_in(request.condition)));
  if (!request.hit_count.empty() && !entry.hit_count) entry.hit_count.emplace(request.hit_count);
}

void Breakpoints::place_on_line(Entry& entry, inspect::Breakpoint breakpoint) {
  std::set<std::string> names;
  for (const syntax::SourceFile& file : debuggee_->session().files()) {
    if (sources_->identity_of(file) == entry.request.subject) names.insert(file.name());
  }
  if (names.empty()) {
    entry.description = unverified("pending", "no agent has loaded this file");
    return;
  }
  const std::vector<const Plan*> plans = plans_in(debuggee_->session(), names);
  if (plans.empty()) throw Error("only plans have places to stop at, and this file has none");
  breakpoint.line = nearest_stop_line(plans, entry.request.line);
  entry.description["line"] = sources_->editors_line(breakpoint.line);
  for (const std::string& name : names) {
    breakpoint.file = name;
    entry.placed.push_back(debuggee_->controller().add_ahead(breakpoint));
  }
}

void Breakpoints::forget_later_hits() {
  for (Entry& entry : entries_) {
    if (entry.hit_count) entry.hit_count->forget_after(debuggee_->controller().point());
  }
}

bool Breakpoints::stops_at_end() const {
  return debuggee_ != nullptr && std::ranges::any_of(entries_, [](const Entry& each) {
           return each.request.kind == Kind::filter && each.request.subject == "end";
         });
}

Json Breakpoints::cause_of(const inspect::Stop& stop) const {
  Json cause = {{"reason", stop.failure ? "exception" : "breakpoint"}};
  for (const Entry& entry : entries_) {
    if (std::ranges::find_first_of(entry.placed, stop.breakpoints) == entry.placed.end()) continue;
    cause["hitBreakpointIds"].push_back(entry.id);
    if (entry.request.kind == Kind::event) cause["reason"] = "function breakpoint";
  }
  return cause;
}

bool Breakpoints::should_stop(Entry& entry, const inspect::Stop& stop) {
  const Request& request = entry.request;
  const bool is_forward = !debuggee_->is_going_back();
  const auto say = [&](const std::string& line) {
    if (!is_forward) return;
    debuggee_->show_output(*stop.agent);
    console_->say(line, stop.place);
  };
  if (!request.condition.empty()) {
    try {
      TypedQuery query = query_at(request, stop);
      query.text = request.condition;
      query.most_answers = 1;
      const QueryResult result = ask(*debuggee_, query);
      if (!result.warnings.empty()) throw Error(result.warnings.front());
      if (!result.value.is_empty() && !result.value.is("true") && !result.value.is("false"))
        throw Error(request.condition + " is neither true nor false");
      if (result.all.empty() && !result.value.is("true")) return false;
    } catch (const Error& error) {
      // It stops, since going on would hide the mistake.
      say(fmt::format("the breakpoint's condition cannot be tested: {}", error.what()));
      return true;
    }
  }
  if (entry.hit_count) {
    const std::uint64_t point = debuggee_->controller().point();
    if (is_forward) entry.hit_count->note_hit(point);
    if (!entry.hit_count->stops_at(point)) return false;
  }
  if (request.message.empty()) return true;
  if (is_forward)
    say(fmt::format("[{}] {}", stop.agent->name().text(),
                    fill_in(request.message, query_at(request, stop))));
  return false;
}

// It also sees the variables of the event that the breakpoint names.
TypedQuery Breakpoints::query_at(const Request& request, const inspect::Stop& stop) const {
  TypedQuery query = {.frame = frame_in_focus(*stop.agent, &stop)};
  if (request.kind != Kind::event) return query;
  Translator translator = debuggee_->session().translator();
  const Term pattern =
      translator.read(request.subject.substr(request.subject.find_first_not_of("+-^!?")));
  Unifier unifier;
  if (!unifier.try_unify(pattern, renamed(stop.event))) return query;
  for (const auto& [name, variable] : translator.variables().all())
    query.given.emplace_back(name, variable.value());
  return query;
}

std::string Breakpoints::fill_in(const std::string& message, TypedQuery query) const {
  std::string text;
  std::size_t done = 0;
  while (true) {
    const std::size_t open = message.find('{', done);
    const std::size_t close = message.find('}', open);
    if (close == std::string::npos) return text + message.substr(done);
    text += message.substr(done, open - done);
    query.text = message.substr(open + 1, close - open - 1);
    try {
      text += text_of(ask(*debuggee_, query), "; ");
    } catch (const Error& error) {
      text += fmt::format("<{}>", error.what());
    }
    done = close + 1;
  }
}

}  // namespace conatus::engine::dap
