// Writes a run as JSON lines. docs/experiments.md gives the format.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <vector>

#include "api/session.h"

namespace conatus::engine::cli {

// An empty list lets everything through.
struct TraceFilter {
  std::vector<std::string> kinds;
  std::vector<std::string> skipped_kinds;
  std::vector<std::string> agents;  // Patterns, such as waiter*.

  [[nodiscard]] bool wants(std::string_view kind) const;
};

// Passes printing and problems on to `next`.
class TraceFile final : public Listener {
 public:
  TraceFile(Listener& next, TraceFilter filter) : next_(&next), filter_(std::move(filter)) {}

  void set_session(Session& session) { session_ = &session; }
  // Events wait in memory until this, so that a project that does not load spares an old trace.
  // Both throw Error.
  void open(const std::filesystem::path& path, std::uint64_t seed);
  void close();

  void printed(std::string_view agent, std::string_view line) override;
  void wrote(std::string_view agent, std::string_view text) override;
  void reported(const syntax::Diagnostic& diagnostic) override;
  void delivered(const Message& message) override;
  void goal_changed(std::string_view agent, const GoalChange& change) override;
  void traced(std::string_view agent, const Value& event) override;
  void acted(std::string_view agent, const Value& action, std::string_view state,
             const Value* reason) override;
  [[nodiscard]] bool wants_events() const override { return true; }
  [[nodiscard]] bool wants_actions() const override { return filter_.wants("action"); }
  void flush() override;

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void add(std::string_view kind, std::string_view agent, const nlohmann::ordered_json& fields);
  void write_pending();
  [[noreturn]] void refuse() const;

  Listener* next_;
  TraceFilter filter_;
  Session* session_ = nullptr;
  std::filesystem::path path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::string pending_;
  std::set<std::string, std::less<>> kinds_seen_;
  int write_error_ = 0;
};

}  // namespace conatus::engine::cli
