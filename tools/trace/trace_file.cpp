#include "tools/trace/trace_file.h"

#include <nlohmann/json.hpp>

#include "tools/command/signals.h"

namespace conatus::engine::cli {

void TraceFile::open(const std::filesystem::path& path, std::uint64_t seed) {
  file_.emplace(path, data::Draft::Kind::log);
  pending_.insert(0, tracing::text_of(header(seed)) + '\n');
  write_pending();
}

void TraceFile::close() {
  pending_ += tracing::text_of(ending()) + '\n';
  write_pending();
  attempt([](data::Draft& file) { file.commit(); });
  file_.reset();
  if (is_cut_short()) return;
  for (const std::string& kind : filter_.kinds) {
    if (!kinds_seen_.contains(kind))
      next().reported(syntax::warning({}, "the run had no event of the kind " + kind));
  }
  for (const std::string& pattern : filter_.agents) {
    if (!patterns_seen_.contains(pattern))
      next().reported(syntax::warning({}, "the trace has no event of an agent named " + pattern));
  }
}

void TraceFile::record(tracing::Record record) {
  constexpr std::size_t most_pending = 1U << 16U;
  if (has_failed_) return;
  kinds_seen_.insert(record["kind"].get_ref<const std::string&>());
  bool names_any = false;
  bool names_wanted = filter_.agents.empty();
  for (const char* key : {"agent", "to", "speaker", "hearer"}) {
    const auto name = record.find(key);
    if (name == record.end() || !name->is_string()) continue;
    names_any = true;
    for (const std::string& pattern : filter_.agents) {
      if (!fits_pattern(name->get_ref<const std::string&>(), pattern)) continue;
      names_wanted = true;
      patterns_seen_.insert(pattern);
    }
  }
  if (names_wanted || !names_any) pending_ += tracing::text_of(record) + '\n';
  if (pending_.size() > most_pending) write_pending();
}

void TraceFile::write_pending() {
  attempt([&](data::Draft& file) {
    file.write(pending_);
    pending_.clear();
  });
}

void TraceFile::attempt(absl::FunctionRef<void(data::Draft&)> work) {
  if (!file_ || has_failed_) return;
  try {
    work(*file_);
  } catch (const Error& error) {
    has_failed_ = true;
    next().reported(syntax::error({}, error.what()));
    cut_short();
  }
}

void TraceFile::flush() {
  write_pending();
  next().flush();
}

}  // namespace conatus::engine::cli
