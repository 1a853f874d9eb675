// Keeps a sweep's tables in step with its rows: they hold what the finished runs recorded.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "tools/sweep/request.h"
#include "tools/sweep/results.h"
#include "tools/sweep/spool.h"
#include "tools/sweep/stamp.h"
#include "tools/tables/bands.h"
#include "tools/tables/table_file.h"
#include "tools/tables/table_folder.h"

namespace conatus::engine::sweeps {

// Where the series go without --tables. Empty if there is no such place.
[[nodiscard]] std::filesystem::path series_file_of(const cli::SweepRequest& request);

// It throws Error.
class TableStore {
 public:
  TableStore(const cli::SweepRequest& request, const Results& results);

  // Whether any table that an earlier sweep wrote could be in the way.
  [[nodiscard]] bool may_find_older() const;
  // The tables of a sweep that this one replaces are its own to replace too.
  void inherit_from(const Stamp& old);
  // Goes on with the tables that the stamp lists or, with no stamp, with all that fit. It drops
  // the rows of runs that the results do not have.
  void resume(const std::optional<Stamp>& old);

  // `on_new_table` comes before a table gets its first rows.
  void add(std::size_t run, Spool& rows, absl::FunctionRef<void()> on_new_table);
  // Puts the rows in the order of the runs, and the tables in the place of older ones.
  void finish();

  // As Stamp::tables.
  [[nodiscard]] const std::map<std::string, std::uint64_t>& counts() const { return counts_; }
  // Nothing if no run has reported a series.
  [[nodiscard]] std::optional<std::filesystem::path> series_file() const;
  // Of the runs that had no problems.
  [[nodiscard]] tables::Bands bands() const;

 private:
  struct Table {
    tables::TableFile file;
    // The run and the place at which each column first came, which give the columns their order.
    std::map<std::string, std::pair<std::size_t, std::size_t>> first_uses;
    std::size_t latest_run = 0;
    bool is_in_order = true;
  };

  [[nodiscard]] std::filesystem::path file_of(const std::string& table) const;
  [[nodiscard]] std::string name_in_stamp(const std::string& table) const;
  [[nodiscard]] std::set<std::string> tables_on_disk() const;
  void arrange(const std::string& name, Table& table);
  // Those that the replaced sweep or a single run had, and this sweep has no rows for.
  void set_aside_older() const;
  void note_count(const std::string& name);

  const cli::SweepRequest* request_;
  const Results* results_;
  std::optional<tables::TableFolder> folder_;
  std::map<std::string, Table> tables_;
  std::set<std::string> inherited_;
  std::map<std::string, std::uint64_t> counts_;
};

}  // namespace conatus::engine::sweeps
