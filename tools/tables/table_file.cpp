#include "tools/tables/table_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "conatus/value.h"
#include "stdlib/data/csv.h"
#include "stdlib/data/files.h"
#include "tools/tables/table_reader.h"

namespace conatus::engine::tables {
namespace {

namespace fs = std::filesystem;

fs::path unfinished_table(const fs::path& path) {
  return data::followed(path).generic_string() + ".unfinished";
}

bool is_filled(const fs::path& path) {
  std::error_code problem;
  return fs::file_size(path, problem) > 0 && !problem;
}

void refuse_unless_one_run(const fs::path& path) {
  if (!is_filled(path)) return;
  TableReader reader(path);
  const auto refuse = [&](std::string_view what) {
    throw Error(fmt::format("{} is {}, so it is not replaced; move it, or give another --tables",
                            path.generic_string(), what));
  };
  if (!reader.is_table()) refuse("not a table that conatus wrote");
  if (reader.key_size() > 1) refuse("a table of another sweep");
  std::string seed;
  for (Cells row; reader.next(row); seed = row.front()) {
    if (!seed.empty() && row.front() != seed) refuse("a table of another sweep");
  }
}

// Moves the cells of a row from some columns to others, and leaves out those that have no place.
class ColumnMap {
 public:
  ColumnMap(const Cells& from, const Cells& to) : row_(to.size()) {
    for (const std::string& column : from)
      places_.push_back(static_cast<std::size_t>(std::ranges::find(to, column) - to.begin()));
  }

  [[nodiscard]] std::string line_of(const Cells& row) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      if (places_.at(index) < row_.size()) row_[places_[index]] = row[index];
    }
    return data::csv_line(row_);
  }

 private:
  std::vector<std::size_t> places_;
  Cells row_;
};

// Rows that follow each other in the file, and have one rank.
struct RowBlock {
  std::size_t rank = 0;
  TableReader::Position start;
  std::uint64_t rows = 0;
};

}  // namespace

TableFile TableFile::start(const fs::path& path, Cells columns, bool is_own) {
  TableFile table(path);
  if (data::is_stream(path))
    throw Error(fmt::format("cannot write {}: it is no file", path.generic_string()));
  const fs::path target = data::followed(path);
  if (const fs::path stored = data::real_path(target).filename(); stored != target.filename()) {
    throw Error(fmt::format("cannot write {}: this disk takes it for {}; rename one of them",
                            path.generic_string(), stored.string()));
  }
  if (!is_own) {
    refuse_unless_one_run(path);
    refuse_unless_one_run(unfinished_table(path));
  }
  std::error_code ignored;
  fs::remove(unfinished_table(path), ignored);
  if (is_filled(path)) {
    const data::Draft trial(path);  // It may be write-protected.
    table.growing_ = unfinished_table(path);
  }
  table.columns_ = std::move(columns);
  data::replace_file(table.growing_, data::csv_line(table.columns_));
  if (table.growing_ != path)
    fs::permissions(table.growing_, fs::status(path, ignored).permissions(), ignored);
  return table;
}

TableFile TableFile::reopen(const fs::path& path, const Cells& fixed,
                            std::optional<std::uint64_t> rows, bool was_beside_older) {
  TableFile table(path);
  if (was_beside_older && is_filled(unfinished_table(path)))
    table.growing_ = unfinished_table(path);
  if (!is_filled(table.growing_)) {
    throw Error(
        fmt::format("{} had rows of this sweep, and is gone; put it back, or start the "
                    "sweep again",
                    path.generic_string()));
  }
  const TableReader reader(table.growing_);
  table.columns_ = reader.columns();
  if (!reader.is_table() || std::ranges::mismatch(fixed, table.columns_).in1 != fixed.end()) {
    reader.refuse(fmt::format("this sweep's tables are in UTF-8, and their columns start with {}",
                              fmt::join(fixed, ",")));
  }
  table.saved_rows_ = rows;
  return table;
}

void TableFile::append(const RowBatch& batch) {
  Cells wider = columns_;
  for (const std::string& column : batch.columns) {
    if (std::ranges::count(wider, column) == 0) wider.push_back(column);
  }
  if (wider != columns_) arrange([](Cells& /*row*/) { return 0; }, std::move(wider));
  if (batch.columns == columns_) {
    write(batch.lines);
  } else {
    ColumnMap map(batch.columns, columns_);
    data::CsvReader reader(batch.table, batch.lines);
    std::string lines;
    for (data::CsvRow row; reader.next(row);) lines += map.line_of(row.cells);
    write(lines);
  }
  rows_ += batch.count;
}

void TableFile::write(std::string_view lines) const {
  std::error_code problem;
  const std::uintmax_t size = fs::file_size(growing_, problem);
  if (!problem) {
    std::ofstream file(growing_, std::ios::binary | std::ios::app);
    file << lines;
    file.close();
    if (file) return;
    problem = std::error_code(errno, std::generic_category());
    std::error_code ignored;
    fs::resize_file(growing_, size, ignored);  // So that it ends with a whole row.
  }
  throw Error(fmt::format("cannot write {}: {}", growing_.generic_string(), problem.message()));
}

void TableFile::arrange(Rank rank, Cells columns) {
  constexpr std::size_t bytes_at_once = 1U << 16U;
  std::optional<TableReader> open_table(std::in_place, growing_);
  TableReader& reader = *open_table;
  std::vector<RowBlock> blocks;
  std::uint64_t found = 0;
  std::optional<std::size_t> previous;
  Cells row;
  rows_ = 0;
  for (auto start = reader.position(); reader.next(row); start = reader.position(), ++found) {
    const std::optional<std::size_t> own = rank(row);
    if (!own && found < saved_rows_.value_or(UINT64_MAX))
      reader.refuse("the seed and parameters of this row are those of no run; has it been edited?");
    const bool starts_block = std::exchange(previous, own) != own;
    if (!own || own == dropped) continue;
    if (starts_block) blocks.push_back({*own, start});
    ++blocks.back().rows;
    ++rows_;
  }
  if (found < std::exchange(saved_rows_, std::nullopt).value_or(0)) {
    throw Error(
        fmt::format("{} has lost some of this sweep's rows; put them back, or start the "
                    "sweep again",
                    growing_.generic_string()));
  }
  if (reader.is_untouched() && rows_ == found && columns == columns_ &&
      std::ranges::is_sorted(blocks, {}, &RowBlock::rank))
    return;
  std::ranges::stable_sort(blocks, {}, &RowBlock::rank);
  data::Draft draft(growing_);
  ColumnMap map(columns_, columns);
  std::string lines = data::csv_line(columns);
  for (const RowBlock& block : blocks) {
    reader.seek(block.start);
    for (std::uint64_t left = block.rows; left > 0 && reader.next(row); --left) {
      static_cast<void>(rank(row));
      lines += map.line_of(row);
      if (lines.size() > bytes_at_once) draft.write(std::exchange(lines, {}));
    }
  }
  draft.write(lines);
  open_table.reset();  // Windows replaces no file that is being read.
  draft.commit();
  columns_ = std::move(columns);
}

void TableFile::finish() {
  if (growing_ == path_) return;
  const std::error_code problem = platform::rename_over(growing_, data::followed(path_));
  if (problem) {
    throw Error(fmt::format("cannot write {}: {}; the new rows are in {}", path_.generic_string(),
                            problem.message(), growing_.generic_string()));
  }
  growing_ = path_;
}

}  // namespace conatus::engine::tables
