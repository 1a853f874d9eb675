// Writes the tables of a single run.
#pragma once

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
  // After a failure to write, the older tables stay.
  void close() {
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
  void append(const tables::RowBatch& batch) {
    is_writing_ = true;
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
};

}  // namespace conatus::engine::cli
