#include "tools/sweep/spool.h"

#include <fmt/format.h>

#include <utility>

#include "conatus/value.h"
#include "runtime/platform/machine.h"
#include "stdlib/codec/message_pack.h"

namespace conatus::engine::sweeps {

Spool::Spool() {
  try {
    file_ = platform::File::temporary();
  } catch (const std::system_error& error) {
    problem_ = error.code().message();
  }
}

void Spool::write(const tables::RowBatch& batch) {
  codec::Writer out;
  out.text(batch.table);
  out.text(batch.lines);
  out.whole(batch.count);
  for (const std::string& column : batch.columns) out.text(column);
  write_bytes(out.bytes());
}

bool Spool::read(tables::RowBatch& batch) {
  std::string bytes;
  if (!read_bytes(bytes)) return false;
  codec::Reader in(bytes);
  batch = {.table = in.string(), .lines = in.string(), .count = in.whole()};
  while (!in.done()) batch.columns.push_back(in.string());
  return true;
}

void Spool::write_bytes(std::string_view bytes) {
  const std::string record = fmt::format("{}:{}", bytes.size(), bytes);
  std::string_view rest = record;
  const std::error_code problem = platform::write_all(file_.descriptor(), rest);
  if (!problem) return;
  throw Error(fmt::format(
      "cannot keep a run's rows in a temporary file: {}; {} can name another folder",
      problem_.empty() ? problem.message() : problem_, platform::is_windows ? "TMP" : "TMPDIR"));
}

bool Spool::read_bytes(std::string& bytes) {
  if (!problem_.empty()) return false;
  if (!std::exchange(is_being_read_, true)) file_.rewind();
  const auto read_more = [&] {
    if (platform::read_some(file_.descriptor(), unread_)) return true;
    if (unread_.empty()) return false;
    throw Error("cannot read a run's rows back from their temporary file");
  };
  while (unread_.find(':') == std::string::npos)
    if (!read_more()) return false;
  const std::size_t start = unread_.find(':') + 1;
  const std::size_t size = std::stoull(unread_.substr(0, start));
  while (unread_.size() < start + size) read_more();
  bytes = unread_.substr(start, size);
  unread_.erase(0, start + size);
  return true;
}

}  // namespace conatus::engine::sweeps
