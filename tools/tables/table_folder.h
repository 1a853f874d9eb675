// The folder that --tables names.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "runtime/platform/file.h"
#include "tools/cli/options.h"

namespace conatus::engine::tables {

void declare_tables(cli::Options& options, std::filesystem::path& folder);

// For a table that the last run or sweep had, and this one has no rows for. It becomes
// NAME.csv.old, so that nobody takes its rows for new ones. Throws Error.
void set_aside(const std::filesystem::path& table);

// While it lasts, no other run or sweep writes tables there.
class TableFolder {
 public:
  // Makes it if need be. Throws Error.
  explicit TableFolder(std::filesystem::path path);
  TableFolder(const TableFolder&) = delete;
  TableFolder& operator=(const TableFolder&) = delete;
  ~TableFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path file_of(const std::string& table) const {
    return path_ / (table + ".csv");
  }
  // For a restored run, which writes only the rows that follow its snapshot.
  void refuse_earlier_tables() const;
  // Sets aside the tables of the last single run here, but for the `fresh` ones. Throws Error.
  void set_aside_last_run(const std::set<std::string>& fresh) const;
  // Lists a single run's tables in a hidden file, since a user's copy of one looks the same.
  void note_last_run(const std::set<std::string>& tables) const;

 private:
  std::filesystem::path path_;
  std::optional<platform::File> lock_;
};

}  // namespace conatus::engine::tables
