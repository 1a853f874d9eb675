// Writes a run as JSON lines.
#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "embed/tracer.h"
#include "stdlib/data/files.h"
#include "tools/trace/trace_filter.h"

namespace conatus::engine::cli {

// A failure to write is reported, and cuts the command short.
class TraceFile final : public tracing::Tracer {
 public:
  TraceFile(Observer& next, TraceFilter filter) : Tracer(next), filter_(std::move(filter)) {}

  // Events wait in memory until this, so that a project that does not load leaves no trace.
  // Throws Error.
  void open(const std::filesystem::path& path, std::uint64_t seed);
  void close();

  void flush() override;

 private:
  [[nodiscard]] bool wants(std::string_view kind) const override { return filter_.wants(kind); }
  void record(tracing::Record record) override;
  void write_pending();
  void attempt(absl::FunctionRef<void(data::Draft&)> work);

  TraceFilter filter_;
  std::optional<data::Draft> file_;
  bool has_failed_ = false;
  std::string pending_;
  std::set<std::string, std::less<>> kinds_seen_;
  std::set<std::string> patterns_seen_;
};

}  // namespace conatus::engine::cli
