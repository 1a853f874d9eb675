// The folder that --tables names.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runtime/platform/file.h"
#include "tools/cli/options.h"

namespace conatus::engine::tables {

void declare_tables(cli::Options& options, std::filesystem::path& folder);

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

 private:
  std::filesystem::path path_;
  std::optional<platform::File> lock_;
};

}  // namespace conatus::engine::tables
