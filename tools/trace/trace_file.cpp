#include "tools/trace/trace_file.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <nlohmann/json.hpp>

namespace conatus::engine::cli {

bool TraceFilter::wants(std::string_view kind) const {
  return (kinds.empty() || std::ranges::count(kinds, kind) > 0) &&
         std::ranges::count(skipped_kinds, kind) == 0;
}

void TraceFile::open(const std::filesystem::path& path, std::uint64_t seed) {
  path_ = path;
  file_.reset(std::fopen(path.c_str(), "wbe"));
  write_error_ = file_ ? 0 : errno;
  if (!file_) refuse();
  pending_.insert(0, text_of(header(seed)) + '\n');
}

void TraceFile::close() {
  pending_ += text_of(ending()) + '\n';
  write_pending();
  if (std::fclose(file_.release()) != 0 && write_error_ == 0) write_error_ = errno;
  if (write_error_ != 0) refuse();
  for (const std::string& kind : filter_.kinds) {
    if (!kinds_seen_.contains(kind))
      next().reported(syntax::warning({}, "the run had no event of the kind " + kind));
  }
}

void TraceFile::refuse() const {
  throw Error(fmt::format("cannot write {}: {}", path_.string(),
                          std::generic_category().message(write_error_)));
}

void TraceFile::record(Record record) {
  constexpr std::size_t most_pending = 1U << 16U;
  kinds_seen_.insert(record["kind"].get_ref<const std::string&>());
  bool names_any = false;
  bool names_wanted = filter_.agents.empty();
  for (const char* key : {"agent", "to", "speaker", "hearer"}) {
    const auto name = record.find(key);
    if (name == record.end() || !name->is_string()) continue;
    names_any = true;
    for (const std::string& pattern : filter_.agents)
      names_wanted |= fnmatch(pattern.c_str(), name->get_ref<const std::string&>().c_str(), 0) == 0;
  }
  if (names_wanted || !names_any) pending_ += text_of(record) + '\n';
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
  next().flush();
}

}  // namespace conatus::engine::cli
