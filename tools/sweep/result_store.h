// Keeps a sweep's finished rows on disk, so that it can be interrupted and resumed.
//
// The CSV file is replaced whole, and so is never half written. Its stamp is kept beside it. A
// sweep that is to replace a finished one grows in a file of its own until it has finished too.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "tools/sweep/lock.h"
#include "tools/sweep/results.h"
#include "tools/sweep/stamp.h"
#include "tools/sweep/table_store.h"

namespace conatus::engine::sweeps {

// It throws Error.
class ResultStore {
 public:
  // Fills `results` with the rows that are to be kept.
  ResultStore(const cli::SweepRequest& request, Session& session, Results& results);

  // Where the rows are so far.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  // What could not be compared for the rows that were kept, as a line to show. May be empty.
  [[nodiscard]] const std::string& caveat() const { return caveat_; }
  // Whether the file is this sweep's, so that the same command would go on with it.
  [[nodiscard]] bool can_resume() const { return !saved_stamp_.empty(); }
  [[nodiscard]] const TableStore& tables() const { return tables_; }

  // Adds the run's row, or else gives the name of a file that was not the same for this run.
  [[nodiscard]] std::optional<std::string> add(std::size_t run, const Outcome& outcome);
  // Does nothing if it saved only a moment ago.
  void save_soon();
  void close(bool is_finished);

  // For the files of a process, which no run reports.
  void expect(const std::vector<cli::Input>& inputs);
  void mark_written(const std::string& name);
  [[nodiscard]] bool is_written(const std::string& name) const;
  [[nodiscard]] bool has_input(const std::string& name) const;
  [[nodiscard]] bool is_as_expected(const std::string& name) const;

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::string text_at(const std::filesystem::path& path) const;
  [[nodiscard]] std::optional<Stamp> stamp_beside(const std::filesystem::path& rows) const;
  [[nodiscard]] bool replaces_finished_sweep(bool resumes) const;
  void keep_rows(bool resumes);
  void save();

  Session* session_;
  Results* results_;
  std::filesystem::path out_;
  std::filesystem::path path_;
  bool is_stream_;  // A device or a pipe is written once, and has no stamp.
  std::optional<Lock> lock_;
  Stamp stamp_;
  TableStore tables_;
  // The digests of the sources that the runs start with, in case one reads them again.
  std::map<std::string, std::string> sources_;
  std::string saved_stamp_;  // Empty until the file is this sweep's.
  std::string caveat_;
  Clock::time_point next_save_;
  bool has_changed_ = false;
};

}  // namespace conatus::engine::sweeps
