// The editor's breakpoints. They outlast a run, and may be set before their file is loaded.
#pragma once

#include <list>
#include <optional>
#include <string>
#include <vector>

#include "tools/dap/hit_count.h"
#include "tools/dap/query.h"

namespace conatus::engine::dap {

class Breakpoints {
 public:
  Breakpoints(Client& client, Sources& sources, DebugConsole& console)
      : client_(&client), sources_(&sources), console_(&console) {}

  // The capability exceptionBreakpointFilters.
  [[nodiscard]] static Json filters();
  // Each takes the arguments of a request, replaces those of its kind, and describes the new ones.
  [[nodiscard]] Json set_lines(const Json& arguments);
  [[nodiscard]] Json set_events(const Json& arguments);
  [[nodiscard]] Json set_filters(const Json& arguments);

  // Puts the breakpoints in a new run. `debuggee` is null between runs.
  void attach(Debuggee* debuggee);
  // Call it when more sources have been loaded. It tells the editor which breakpoints have changed.
  void place_again();
  // The user has changed the run, so the hits that lay ahead no longer count.
  void forget_later_hits();

  [[nodiscard]] bool stops_at_end() const;
  // The fields reason and hitBreakpointIds, for a stop that has breakpoints.
  [[nodiscard]] Json cause_of(const inspect::Stop& stop) const;

 private:
  enum class Kind : std::uint8_t { line, event, filter };

  struct Request {
    Kind kind = Kind::line;
    std::string subject;  // A file's identity, an event or a filter.
    std::uint32_t line = 0;
    std::string condition;
    std::string hit_count;
    std::string message;

    bool operator==(const Request&) const = default;
  };

  struct Entry {
    int id = 0;
    Request request;
    std::optional<HitCount> hit_count;
    std::vector<int> placed;  // The debugger's ids, one for each name of the file.
    Json description;
  };

  [[nodiscard]] static Request read_request(Kind kind, std::string subject, const Json& given);
  [[nodiscard]] Json replace(Kind kind, const std::string& file,
                             const std::vector<Request>& requests);
  void place(Entry& entry);
  void check_texts(Entry& entry) const;
  void place_on_line(Entry& entry, inspect::Breakpoint breakpoint);
  void remove_from_run(Entry& entry);
  [[nodiscard]] bool should_stop(Entry& entry, const inspect::Stop& stop);
  [[nodiscard]] TypedQuery query_at(const Request& request, const inspect::Stop& stop) const;
  [[nodiscard]] std::string fill_in(const std::string& message, TypedQuery query) const;

  Client* client_;
  Sources* sources_;
  DebugConsole* console_;
  Debuggee* debuggee_ = nullptr;
  std::list<Entry> entries_;  // The debugger's conditions point to them.
  int last_id_ = 0;
};

}  // namespace conatus::engine::dap
