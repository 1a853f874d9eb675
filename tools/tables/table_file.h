// The CSV file of one table, while rows are being added to it.
#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <optional>

#include "tools/tables/row_batch.h"

namespace conatus::engine::tables {

// One that is to replace an older file grows beside it, as NAME.unfinished. It throws Error.
class TableFile {
 public:
  // Where a row belongs among the others, `dropped`, or nothing if it is of no known run. It may
  // correct the row.
  using Rank = absl::FunctionRef<std::optional<std::size_t>(Cells& row)>;
  static constexpr std::size_t dropped = SIZE_MAX;

  // Unless `is_own`, it refuses to replace anything but the table of a single run.
  [[nodiscard]] static TableFile start(const std::filesystem::path& path, Cells columns,
                                       bool is_own);
  // Goes on with one that has these first columns, and at least that many rows, if that is known.
  [[nodiscard]] static TableFile reopen(const std::filesystem::path& path, const Cells& fixed,
                                        std::optional<std::uint64_t> rows, bool was_beside_older);

  // Where the rows are so far.
  [[nodiscard]] const std::filesystem::path& path() const { return growing_; }
  [[nodiscard]] const Cells& columns() const { return columns_; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }

  // A new field adds a column, which is empty in the earlier rows.
  void append(const RowBatch& batch);
  // Puts the rows in order, and the columns as given. Rows of one rank keep their order.
  void arrange(Rank rank, Cells columns);
  void finish();

 private:
  explicit TableFile(std::filesystem::path path) : path_(std::move(path)), growing_(path_) {}

  void write(std::string_view lines) const;

  std::filesystem::path path_;
  std::filesystem::path growing_;
  Cells columns_;
  std::uint64_t rows_ = 0;
  // Any after these are of a run that was never saved, and may be of an unknown one.
  std::optional<std::uint64_t> saved_rows_;
};

}  // namespace conatus::engine::tables
