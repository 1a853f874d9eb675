#include "embed/population_file.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runtime/term/meter.h"
#include "stdlib/data/sheet.h"

namespace conatus::engine {
namespace {

using syntax::PopulationTable;

bool is_digit(char each) { return absl::ascii_isdigit(static_cast<unsigned char>(each)); }

// As in an identifier or a postal code, which would lose it as a number.
bool has_leading_zero(std::string_view cell) {
  return cell.size() > 1 && cell[0] == '0' && std::ranges::all_of(cell, is_digit);
}

bool is_truth_cell(const std::string& cell) {
  const std::string lower = data::lower_case(cell);
  return lower == "true" || lower == "false";
}

bool is_label_of_totals(const std::string& cell) {
  const std::string label = data::plain_name(cell);
  return label == "total" || label == "totals" || label == "grandtotal" || label == "sum";
}

// Age (years) gives age_years, and homeTown stays as it is.
std::string belief_name(const std::string& heading) {
  const auto is_in_name = [](char each) {
    return each < 0 || each == '_' || absl::ascii_isalnum(static_cast<unsigned char>(each));
  };
  if (std::ranges::all_of(heading, is_in_name) && heading[0] >= 'a') return heading;
  std::string words = data::lower_case(heading);
  std::ranges::replace_if(words, std::not_fn(is_in_name), '_');
  return absl::StrJoin(absl::StrSplit(words, '_', absl::SkipEmpty()), "_");
}

class PopulationColumn {
 public:
  PopulationColumn(const data::Sheet& sheet, std::size_t index)
      : index_(index), heading_(sheet.heading(index)) {
    constexpr std::array<std::pair<std::string_view, Type>, 3> suffixes = {
        {{":number", Type::number}, {":text", Type::text}, {":atom", Type::atom}}};
    for (const auto& [suffix, type] : suffixes) {
      if (!data::lower_case(heading_).ends_with(suffix)) continue;
      heading_.resize(heading_.size() - suffix.size());
      declared_ = type;
    }
    name_ = heading_.empty() ? "" : belief_name(heading_);
    if (name_.empty() || name_[0] < 'a' || name_[0] > 'z' ||
        std::ranges::any_of(name_, [](char each) { return each < 0; })) {
      sheet.refuse(sheet.header_line(),
                   fmt::format("the column {:?} cannot name a belief; the header needs names that "
                               "start with a letter, and have only letters from a to z",
                               heading_));
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool names_agents() const { return name_ == "name"; }
  [[nodiscard]] bool is_numeric() const { return type() == Type::number; }

  // The first pass finds what the column holds.
  void survey(const data::Sheet& sheet) {
    const std::string& cell = sheet.text(index_);
    if (cell.empty()) return;
    ++filled_;
    numbers_ += data::looks_like_number(cell) ? 1U : 0U;
    truths_ += is_truth_cell(cell) ? 1U : 0U;
    has_identifiers_ = has_identifiers_ || has_leading_zero(cell);
  }

  [[nodiscard]] PopulationTable::Cell read(const data::Sheet& sheet) const {
    const std::string& cell = sheet.text(index_);
    if (cell.empty()) return {};
    const Type wanted = type();
    if (wanted == Type::text) return cell;
    if (wanted == Type::atom) return Atom{cell};
    if (wanted == Type::truth) {
      if (!is_truth_cell(cell)) refuse_mixture(sheet, "true or false");
      return Atom{data::lower_case(cell)};
    }
    if (!data::parse_number(cell))
      refuse_mixture(sheet, "a plain number, with no unit or grouping");
    if (!declared_ && std::abs(*data::parse_number(cell)) > 0x1p53 &&
        std::ranges::all_of(cell, is_digit))
      refuse_mixture(sheet, "a number up to 2^53, so that it is not rounded");
    return sheet.number(index_, std::numeric_limits<double>::max());
  }

  [[noreturn]] void refuse(const data::Sheet& sheet, const std::string& cause) const {
    sheet.refuse(sheet.line(), fmt::format("row {}, column {}: {}", sheet.line(), heading_, cause));
  }

 private:
  enum class Type : std::uint8_t { number, truth, text, atom };

  // A few cells of another kind are more likely slips than a reason to make every number text.
  [[nodiscard]] Type type() const {
    if (declared_) return *declared_;
    if (names_agents() || has_identifiers_) return Type::text;
    if (2 * numbers_ >= filled_) return Type::number;
    return 2 * truths_ >= filled_ ? Type::truth : Type::text;
  }

  [[noreturn]] void refuse_mixture(const data::Sheet& sheet, std::string_view expected) const {
    refuse(sheet, fmt::format("expected {}, but got {:?}; correct it, or leave it empty, or name "
                              "the column {}:text",
                              expected, sheet.text(index_), heading_));
  }

  std::size_t index_;
  std::string heading_;
  std::string name_;
  std::optional<Type> declared_;
  std::size_t filled_ = 0;
  std::size_t numbers_ = 0;
  std::size_t truths_ = 0;
  bool has_identifiers_ = false;
};

std::vector<PopulationColumn> survey_columns(data::Sheet& sheet, std::size_t& rows) {
  std::vector<PopulationColumn> columns;
  for (std::size_t index = 0; index < sheet.columns(); ++index) {
    const PopulationColumn column(sheet, index);
    if (std::ranges::count(columns, column.name(), &PopulationColumn::name) > 0) {
      sheet.refuse(sheet.header_line(),
                   fmt::format("two columns are named {}; rename one", column.name()));
    }
    columns.push_back(column);
  }
  std::size_t line_of_totals = 0;
  for (; sheet.next(); ++rows) {
    for (PopulationColumn& column : columns) column.survey(sheet);
    line_of_totals = is_label_of_totals(sheet.text(0)) ? sheet.line() : 0;
  }
  if (line_of_totals > 0)
    sheet.refuse(line_of_totals, "this last row seems to hold totals, and not an agent; remove it");
  return columns;
}

// `rows` has the names so far.
std::string agent_name(const data::Sheet& sheet, const PopulationColumn& column, std::size_t index,
                       absl::flat_hash_map<std::string, std::size_t>& rows) {
  const std::string& name = sheet.text(index);
  if (name.empty()) column.refuse(sheet, "it is empty, but every agent needs a name");
  if (std::ranges::any_of(name, [](char each) { return each >= 0 && each < ' '; }))
    column.refuse(sheet, fmt::format("{:?} has a line break or another control character", name));
  if (const auto [first, is_new] = rows.try_emplace(name, sheet.line()); !is_new) {
    column.refuse(sheet, fmt::format("row {} is named {:?} too; give each agent its own name, or "
                                     "rename the column so that it becomes a belief",
                                     first->second, name));
  }
  return name;
}

}  // namespace

PopulationTable read_population_file(const std::string& file, std::string_view text) {
  PopulationTable table;
  data::Sheet first_pass(file, text);
  const std::vector<PopulationColumn> columns = survey_columns(first_pass, table.rows);
  meter::check_memory(table.rows * columns.size() * sizeof(PopulationTable::Cell));
  data::Sheet sheet(file, text);
  for (std::size_t index = 0; index < columns.size(); ++index) {
    if (columns[index].is_numeric()) sheet.expect_numbers(index);
    if (!columns[index].names_agents()) table.beliefs.push_back(columns[index].name());
  }
  table.cells.reserve(table.rows * table.beliefs.size());
  for (absl::flat_hash_map<std::string, std::size_t> rows; sheet.next();) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (columns[index].names_agents()) {
        table.names.push_back(agent_name(sheet, columns[index], index, rows));
      } else {
        table.cells.push_back(columns[index].read(sheet));
      }
    }
  }
  return table;
}

}  // namespace conatus::engine
