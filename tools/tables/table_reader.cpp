#include "tools/tables/table_reader.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "conatus/value.h"
#include "runtime/term/text.h"
#include "stdlib/data/csv.h"
#include "stdlib/data/sheet.h"
#include "tools/cli/options.h"

namespace conatus::engine::tables {
namespace {

bool is_blank_row(std::span<const std::string> cells) {
  return std::ranges::all_of(cells,
                             [](const std::string& cell) { return data::trimmed(cell).empty(); });
}

bool is_utf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    if (text[offset] >= 0) {
      ++offset;
    } else if (!read_character(text, offset)) {
      return false;
    }
  }
  return true;
}

}  // namespace

TableReader::TableReader(const std::filesystem::path& path)
    : name_(path.generic_string()), file_(path, std::ios::binary) {
  constexpr std::size_t longest_preamble = 4096;
  if (!file_ || std::filesystem::is_directory(path)) {
    throw Error(fmt::format("cannot read {}: {}", name_,
                            std::generic_category().message(file_ ? EISDIR : errno)));
  }
  // A byte order mark, a hint such as sep=; and blank rows may come before the header.
  std::string start(longest_preamble, '\0');
  file_.read(start.data(), std::ssize(start));
  const std::size_t seed = start.find("seed");
  const std::size_t mark = start.find_first_of(",;\t", seed);
  if (mark == std::string::npos) return;
  separator_ = start[mark];
  if (const std::size_t end = start.find_first_of("\r\n", mark);
      end < start.size() - 1 && start[end] == '\r' && start[end + 1] != '\n')
    line_end_ = '\r';
  std::string_view before(start.data(), seed - (start[mark - 1] == '"' && seed > 0 ? 1 : 0));
  has_row_numbers_ = before.ends_with(separator_);
  if (has_row_numbers_) before.remove_suffix(1);
  if (has_row_numbers_ && before.ends_with("\"\"")) before.remove_suffix(2);
  if (!before.empty() && !before.ends_with(line_end_) && !before.ends_with("\xEF\xBB\xBF")) return;
  seek({std::ssize(before), 1 + static_cast<std::size_t>(std::ranges::count(before, line_end_))});
  if (!read_record(columns_)) return;
  std::ranges::transform(columns_, columns_.begin(), data::trimmed);
  while (!columns_.empty() && columns_.back().empty()) columns_.pop_back();
  const auto time = std::ranges::find(columns_, "t");
  if (columns_.end() - time < 2 || time[1] != "agent" || columns_.front() != "seed") return;
  key_size_ = static_cast<std::size_t>(time - columns_.begin());
  is_untouched_ = before.empty() && line_end_ == '\n' && record_ == data::csv_line(columns_);
}

bool TableReader::next(Cells& row) {
  while (is_table() && read_record(row)) {
    if (is_blank_row(row) || (!record_.ends_with('\n') && row.size() < key_size_ + 2)) {
      is_untouched_ = false;
      continue;
    }
    if (row.size() > columns_.size() && !is_blank_row(std::span(row).subspan(columns_.size())))
      refuse(fmt::format("expected {} cells, but got {}", columns_.size(), row.size()));
    row.resize(columns_.size());
    for (std::size_t place = 0; place < row.size(); ++place)
      restore(row[place], place <= key_size_);
    is_untouched_ = is_untouched_ && record_ == data::csv_line(row);
    return true;
  }
  return false;
}

// A record goes on over line ends for as long as a quote is open.
bool TableReader::read_record(Cells& cells) {
  record_.clear();
  record_line_ = position_.line;
  bool is_in_quotes = false;
  for (std::string line; std::getline(file_, line, line_end_);) {
    if (!file_.eof()) line += '\n';
    position_ = {position_.offset + std::ssize(line), position_.line + 1};
    is_in_quotes = is_in_quotes != (std::ranges::count(line, '"') % 2 == 1);
    record_ += line;
    if (!is_in_quotes) break;
  }
  if (file_.bad()) refuse("it cannot be read");
  is_untouched_ = is_untouched_ && !is_in_quotes;
  if (record_.empty() || is_in_quotes) return false;
  // Only the rows of a spreadsheet's own making can be in another encoding.
  if (!is_untouched_ && !is_utf8(record_)) refuse("this row is not UTF-8; save the file as UTF-8");
  std::string_view text = record_;
  for (const char end : {'\n', '\r'}) text.remove_suffix(text.ends_with(end) ? 1 : 0);
  data::CsvRow row = {.cells = std::move(cells)};
  if (!data::CsvReader(name_, text, separator_).next(row)) row.cells.clear();
  cells = std::move(row.cells);
  if (has_row_numbers_ && !cells.empty()) {
    if (!data::is_row_number(cells.front()))
      refuse(fmt::format("column 1 has {:?}, but the header gives it no name", cells.front()));
    cells.erase(cells.begin());
  }
  return true;
}

// A spreadsheet may have given it a decimal comma, or dropped the apostrophe before a formula.
void TableReader::restore(std::string& cell, bool is_fixed) const {
  if (is_fixed && !is_untouched_) cell = data::trimmed(cell);
  if (cell.find(',') != std::string::npos && (separator_ != ',' || (is_fixed && !is_untouched_)) &&
      data::parse_number(cell))
    std::ranges::replace(cell, ',', '.');
  if (!cell.empty() && !absl::ascii_isalnum(static_cast<unsigned char>(cell.front())) &&
      !cli::parse_number<double>(cell) && !data::looks_like_number(cell))
    cell = data::as_inert_text(cell);
}

void TableReader::seek(Position position) {
  file_.clear();
  file_.seekg(position.offset);
  position_ = position;
}

void TableReader::refuse(const std::string& cause) const {
  throw Error(fmt::format("{}:{}: {}", name_, record_line_, cause));
}

std::string comparable_key(const Cells& row, std::size_t key_size) {
  Cells key;
  for (const std::string& cell : std::span(row).first(key_size)) {
    const std::string lower = data::lower_case(cell);
    if (cli::parse_number<std::uint64_t>(cell)) {
      key.push_back(cell);  // A double would round a large seed.
    } else if (const std::optional<double> number = data::parse_number(cell)) {
      key.push_back(fmt::format("{}", *number));
    } else {
      key.push_back(lower == "true" || lower == "false" ? lower : cell);
    }
  }
  return data::csv_line(key);
}

}  // namespace conatus::engine::tables
