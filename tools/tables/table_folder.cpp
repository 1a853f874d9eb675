#include "tools/tables/table_folder.h"

#include <fmt/format.h>

#include "conatus/value.h"
#include "stdlib/data/files.h"
#include "tools/tables/table_reader.h"

namespace conatus::engine::tables {
namespace {

constexpr const char* lock_name = ".tables.lock";
constexpr const char* last_run_name = ".last_run";

}  // namespace

void set_aside(const std::filesystem::path& table) {
  std::error_code problem;
  if (!std::filesystem::is_regular_file(table, problem)) return;
  problem = platform::rename_over(table, table.generic_string() + ".old");
  if (!problem) return;
  throw Error(fmt::format("cannot rename {}, whose rows are of an earlier run: {}",
                          table.generic_string(), problem.message()));
}

void declare_tables(cli::Options& options, std::filesystem::path& folder) {
  options.value("--tables", "DIR", "Write each table of conatus.record, and the series, as CSV",
                [&folder](const std::string& text) {
                  if (text.empty()) throw Error("expected a folder");
                  folder = text;
                });
}

TableFolder::TableFolder(std::filesystem::path path) : path_(std::move(path)) {
  try {
    std::filesystem::create_directories(path_);
    lock_ = platform::File::lock(path_ / lock_name);
  } catch (const std::system_error& error) {
    throw Error(fmt::format("cannot write tables in {}: {}", path_.generic_string(),
                            error.code().message()));
  }
  if (!lock_)
    throw Error(
        fmt::format("another run or sweep is writing tables in {}", path_.generic_string()));
}

void TableFolder::refuse_earlier_tables() const {
  for (const std::filesystem::path& each : std::filesystem::directory_iterator(path_)) {
    const bool is_csv = each.extension() == ".csv" || each.stem().extension() == ".csv";
    if (!is_csv || !std::filesystem::is_regular_file(each) || !TableReader(each).is_table())
      continue;
    throw Error(
        fmt::format("{} may have the rows from before the snapshot, so it is not replaced; give "
                    "another --tables",
                    each.generic_string()));
  }
}

void TableFolder::set_aside_last_run(const std::set<std::string>& fresh) const {
  std::ifstream list(path_ / last_run_name);
  for (std::string name; std::getline(list, name);) {
    const bool is_here = std::filesystem::path(name).filename() == name;
    if (is_here && !fresh.contains(name) && std::filesystem::is_regular_file(file_of(name)) &&
        TableReader(file_of(name)).is_table())
      set_aside(file_of(name));
  }
  list.close();  // Windows removes no file that is being read.
  std::error_code ignored;
  std::filesystem::remove(path_ / last_run_name, ignored);
}

void TableFolder::note_last_run(const std::set<std::string>& tables) const {
  if (!tables.empty())
    data::replace_file(path_ / last_run_name, fmt::format("{}\n", fmt::join(tables, "\n")));
}

TableFolder::~TableFolder() {
  std::error_code ignored;
  std::filesystem::remove(path_ / lock_name, ignored);
}

}  // namespace conatus::engine::tables
