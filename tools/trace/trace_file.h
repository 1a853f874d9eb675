// Writes a run as JSON lines.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include <set>
#include <string>
#include <vector>

#include "tools/trace/tracer.h"

namespace conatus::engine::cli {

// An empty list lets everything through.
struct TraceFilter {
  std::vector<std::string> kinds;
  std::vector<std::string> skipped_kinds;
  std::vector<std::string> agents;  // Patterns, such as waiter*.

  [[nodiscard]] bool wants(std::string_view kind) const;
};

class TraceFile final : public Tracer {
 public:
  TraceFile(Listener& next, TraceFilter filter) : Tracer(next), filter_(std::move(filter)) {}

  // Events wait in memory until this, so that a project that does not load spares an old trace.
  // Both throw Error.
  void open(const std::filesystem::path& path, std::uint64_t seed);
  void close();

  void flush() override;

 private:
  struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  [[nodiscard]] bool wants(std::string_view kind) const override { return filter_.wants(kind); }
  void record(Record record) override;
  void write_pending();
  [[noreturn]] void refuse() const;

  TraceFilter filter_;

  std::filesystem::path path_;
  std::unique_ptr<std::FILE, CloseFile> file_;
  std::string pending_;
  std::set<std::string, std::less<>> kinds_seen_;
  int write_error_ = 0;
};

}  // namespace conatus::engine::cli
