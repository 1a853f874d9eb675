#include "tools/sweep/table_store.h"

#include <algorithm>

#include "stdlib/data/files.h"
#include "tools/tables/row_writer.h"
#include "tools/tables/table_reader.h"

namespace conatus::engine::sweeps {
namespace {

// A name in a stamp has it while the table grows beside an older one.
constexpr std::string_view unfinished_suffix = ".unfinished";

std::string finished_name(const std::string& name) {
  return name.substr(
      0, name.size() - (name.ends_with(unfinished_suffix) ? unfinished_suffix.size() : 0));
}

}  // namespace

std::filesystem::path series_file_of(const cli::SweepRequest& request) {
  std::filesystem::path beside = data::is_stream(request.out) ? request.plot : request.out;
  if (beside.empty() || data::is_stream(beside)) return {};
  return beside.replace_extension(".series.csv");
}

TableStore::TableStore(const cli::SweepRequest& request, const Results& results)
    : request_(&request), results_(&results) {
  if (!request.tables.empty()) folder_.emplace(request.tables);
}

std::filesystem::path TableStore::file_of(const std::string& table) const {
  return folder_ ? folder_->file_of(table) : series_file_of(*request_);
}

std::string TableStore::name_in_stamp(const std::string& table) const {
  return seen_from_rows(*request_, file_of(table));
}

bool TableStore::may_find_older() const {
  return folder_ || cli::revision_of(series_file_of(*request_));
}

void TableStore::inherit_from(const Stamp& old) {
  for (const auto& [name, rows] : old.tables) inherited_.insert(finished_name(name));
}

std::set<std::string> TableStore::tables_on_disk() const {
  std::set<std::string> names = {series_table};
  if (folder_) {
    for (const auto& entry : std::filesystem::directory_iterator(folder_->path()))
      names.insert(entry.path().stem().string());
  }
  const tables::Cells fixed = tables::fixed_columns(results_->key_columns());
  std::erase_if(names, [&](const std::string& name) {
    if (!cli::revision_of(file_of(name))) return true;
    const tables::TableReader reader(file_of(name));
    return std::ranges::mismatch(fixed, reader.columns()).in1 != fixed.end();
  });
  return names;
}

void TableStore::resume(const std::optional<Stamp>& old) {
  std::map<std::string, std::optional<std::uint64_t>> expected;
  if (old) {
    for (const auto& [file, rows] : old->tables)
      expected[folder_ ? std::filesystem::path(finished_name(file)).stem().string()
                       : series_table] = rows;
  } else {
    for (const std::string& name : tables_on_disk()) expected[name] = std::nullopt;
  }
  for (const auto& [name, rows] : expected) {
    Table table = {tables::TableFile::reopen(file_of(name),
                                             tables::fixed_columns(results_->key_columns()), rows,
                                             old && !old->tables.contains(name_in_stamp(name)))};
    for (const std::string& column : table.file.columns())
      table.first_uses.try_emplace(column, 0, table.first_uses.size());
    table.latest_run = SIZE_MAX;
    arrange(name, tables_.emplace(name, std::move(table)).first->second);
  }
}

void TableStore::add(std::size_t run, Spool& rows, absl::FunctionRef<void()> on_new_table) {
  std::set<std::string> grown;
  for (tables::RowBatch batch; rows.read(batch);) {
    const std::string& name = batch.table;
    if (file_of(name).empty()) continue;
    if (!tables_.contains(name)) {
      if (name_in_stamp(name) == seen_from_rows(*request_, request_->out))
        throw Error("--out and the table " + name + " name the same file");
      const bool is_own = inherited_.contains(name_in_stamp(name));
      tables_.emplace(name, Table{tables::TableFile::start(file_of(name), batch.columns, is_own)});
      note_count(name);
      on_new_table();
    }
    Table& table = tables_.at(name);
    table.file.append(batch);
    table.is_in_order = table.is_in_order && std::exchange(table.latest_run, run) <= run;
    for (std::size_t place = 0; place < batch.columns.size(); ++place) {
      const std::pair use = {run + 1, place};
      auto& first = table.first_uses.try_emplace(batch.columns[place], use).first->second;
      first = std::min(first, use);
    }
    grown.insert(name);
  }
  for (const std::string& name : grown) note_count(name);
}

void TableStore::arrange(const std::string& name, Table& table) {
  const std::vector<tables::Cells> keys = results_->keys();
  const std::size_t key_size = results_->key_columns().size();
  std::map<std::string, std::size_t> ranks;
  for (std::size_t rank = 0; rank < keys.size(); ++rank)
    ranks.emplace(tables::comparable_key(keys[rank], key_size), rank);
  for (std::size_t run = 0; run < results_->runs(); ++run) {
    if (!results_->of(run))
      ranks.emplace(tables::comparable_key(results_->key_of(run), key_size),
                    tables::TableFile::dropped);
  }
  std::size_t latest = tables::TableFile::dropped;
  const auto rank_of = [&](tables::Cells& row) -> std::optional<std::size_t> {
    if (latest < keys.size() && std::ranges::equal(keys[latest], std::span(row).first(key_size)))
      return latest;
    const auto found = ranks.find(tables::comparable_key(row, key_size));
    if (found == ranks.end()) return std::nullopt;
    latest = found->second;
    if (latest < keys.size()) std::ranges::copy(keys[latest], row.begin());
    return latest;
  };
  tables::Cells columns = table.file.columns();
  std::ranges::stable_sort(columns, {},
                           [&](const std::string& column) { return table.first_uses.at(column); });
  table.file.arrange(rank_of, std::move(columns));
  table.is_in_order = true;
  note_count(name);
}

void TableStore::note_count(const std::string& name) {
  const tables::TableFile& file = tables_.at(name).file;
  const std::string unfinished = name_in_stamp(name).append(unfinished_suffix);
  counts_.erase(unfinished);
  counts_[file.path() == file_of(name) ? name_in_stamp(name) : unfinished] = file.rows();
}

void TableStore::finish() {
  for (auto& [name, table] : tables_) {
    if (!table.is_in_order) arrange(name, table);
  }
  for (auto& [name, table] : tables_) {
    table.file.finish();
    note_count(name);
  }
  set_aside_older();
}

void TableStore::set_aside_older() const {
  std::vector<std::filesystem::path> files = {series_file_of(*request_)};
  if (folder_) {
    std::set<std::string> fresh;
    for (const auto& [name, table] : tables_) fresh.insert(name);
    folder_->set_aside_last_run(fresh);
    for (const auto& entry : std::filesystem::directory_iterator(folder_->path()))
      files.push_back(entry.path());
  }
  for (const std::filesystem::path& file : files) {
    if (file.empty()) continue;
    const std::string name = seen_from_rows(*request_, file);
    if (inherited_.contains(name) && !counts_.contains(name)) tables::set_aside(file);
  }
}

std::optional<std::filesystem::path> TableStore::series_file() const {
  const auto found = tables_.find(series_table);
  if (found == tables_.end()) return std::nullopt;
  const tables::Cells& columns = found->second.file.columns();
  const auto has = [&](const char* column) { return std::ranges::count(columns, column) > 0; };
  return has("name") && has("value") ? std::optional(found->second.file.path()) : std::nullopt;
}

tables::Bands TableStore::bands() const {
  const std::optional<std::filesystem::path> file = series_file();
  if (!file) return {};
  std::set<std::string> sound;
  for (std::size_t run = 0; run < results_->runs(); ++run) {
    const std::optional<Row>& row = results_->of(run);
    if (row && !row->has_problems())
      sound.insert(tables::comparable_key(results_->key_of(run), results_->key_columns().size()));
  }
  return tables::read_bands(*file, [&](const std::string& key) { return sound.contains(key); });
}

}  // namespace conatus::engine::sweeps
