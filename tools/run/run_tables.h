// Writes the tables of a single run.
#pragma once

#include <exception>
#include <map>

#include "tools/tables/row_writer.h"
#include "tools/tables/table_file.h"
#include "tools/tables/table_folder.h"

namespace conatus::engine::cli {

// It throws Error.
class RunTables {
 public:
  RunTables(const std::filesystem::path& folder, std::uint64_t seed, bool is_restored)
      : folder_(folder),
        writer_({.cells = {std::to_string(seed)}},
                [this](const tables::RowBatch& batch) { append(batch); }) {
    if (is_restored) folder_.refuse_earlier_tables();
  }

  [[nodiscard]] Recorder& recorder() { return writer_; }
  // Leaves each table with only that many rows. The next write throws if this has failed.
  void take_back(const std::map<std::string, std::uint64_t>& kept) {
    if (is_writing_ || failure_) return;
    try {
      writer_.flush();
      for (auto each = files_.begin(); each != files_.end();) {
        const std::uint64_t rows = kept.contains(each->first) ? kept.at(each->first) : 0;
        keep_first(each->first, each->second, rows);
        each = rows == 0 ? files_.erase(each) : std::next(each);
      }
    } catch (const Error&) {
      failure_ = std::current_exception();
    }
  }
  // After a failure to write, the older tables stay.
  void close() {
    if (failure_) std::rethrow_exception(failure_);
    if (is_writing_) return;
    writer_.flush();
    std::set<std::string> names;
    for (auto& [name, file] : files_) {
      file.finish();
      names.insert(name);
    }
    folder_.set_aside_last_run(names);
    folder_.note_last_run(names);
  }

 private:
  void keep_first(const std::string& name, tables::TableFile& file, std::uint64_t rows) {
    if (rows >= file.rows()) return;
    const tables::Cells columns = writer_.keep_first(name, rows);
    std::uint64_t seen = 0;
    const auto rank = [&](tables::Cells& /*row*/) {
      return seen++ < rows ? 0 : tables::TableFile::dropped;
    };
    if (rows > 0) return file.arrange(rank, columns);
    std::error_code problem;
    std::filesystem::remove(file.path(), problem);
    if (problem)
      throw Error("cannot remove " + file.path().generic_string() + ": " + problem.message());
  }

  void append(const tables::RowBatch& batch) {
    is_writing_ = true;
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (!files_.contains(batch.table)) {
      files_.emplace(batch.table,
                     tables::TableFile::start(folder_.file_of(batch.table), batch.columns, false));
    }
    files_.at(batch.table).append(batch);
    is_writing_ = false;
  }

  tables::TableFolder folder_;
  tables::RowWriter writer_;
  std::map<std::string, tables::TableFile> files_;
  bool is_writing_ = false;  // It stays set if that fails.
  std::exception_ptr failure_;
};

}  // namespace conatus::engine::cli
