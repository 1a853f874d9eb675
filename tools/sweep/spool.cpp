#include "tools/sweep/spool.h"

#include <fmt/format.h>

#include <utility>

#include "conatus/value.h"
#include "runtime/platform/file.h"
#include "runtime/platform/process.h"
#include "stdlib/codec/message_pack.h"

namespace conatus::engine::sweeps {

Spool::Spool() {
  try {
    std::filesystem::path path;
    for (std::int64_t number = platform::process_id(); path.empty(); ++number) {
      path = std::filesystem::temp_directory_path() / fmt::format("conatus-rows-{}", number);
      if (!platform::File::create(path, nullptr)) path.clear();
    }
    file_.open(path, std::ios::in | std::ios::out | std::ios::binary);
    std::filesystem::remove(path);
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
  if (file_ << std::to_string(bytes.size()) << ':' << bytes << std::flush) return;
  throw Error(fmt::format(
      "cannot keep a run's rows in a temporary file: {}; TMPDIR can name another folder",
      problem_.empty() ? std::generic_category().message(errno) : problem_));
}

bool Spool::read_bytes(std::string& bytes) {
  if (!std::exchange(is_being_read_, true)) file_.seekg(0);
  std::string size;
  if (!std::getline(file_, size, ':')) return false;
  bytes.resize(std::stoul(size));
  if (!file_.read(bytes.data(), std::ssize(bytes)))
    throw Error("cannot read a run's rows back from their temporary file");
  return true;
}

}  // namespace conatus::engine::sweeps
