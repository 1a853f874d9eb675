#include "stdlib/space/bare_edges.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "conatus/value.h"
#include "stdlib/data/sheet.h"

namespace conatus::space {
namespace {

using EdgeCells = std::vector<std::string>;

constexpr const char* advice_of_header = "start the file with the header source,target,weight";

// A list of numbers may mix tabs and spaces. Between tabs, a name may have a space.
char separator_of_edge(std::string_view line) {
  if (line.find_first_not_of("0123456789.eE+- \t") == std::string_view::npos) return ' ';
  for (const char each : {'\t', ';', ','}) {
    if (line.find(each) != std::string_view::npos) return each;
  }
  return ' ';
}

// NetworkX ends a line with the link's attributes, as in {'weight': 4}. Takes them off, and gives
// the weight if they have one.
std::string take_networkx_weight(std::string& line) {
  constexpr std::string_view key = "'weight':";
  const std::size_t brace = line.find('{');
  if (brace == std::string::npos || !line.ends_with('}')) return "";
  const std::string attributes = line.substr(brace);
  line.resize(brace);
  const std::size_t found = attributes.find(key);
  if (found == std::string::npos) return "";
  const std::size_t start = found + key.size();
  return data::trimmed(attributes.substr(start, attributes.find_first_of(",}", start) - start));
}

// None for a remark or an empty row.
EdgeCells cells_of_edge(std::string line) {
  const std::string start = data::trimmed(line);
  if (start.starts_with('#') || start.starts_with('%') || start.starts_with("sep=") ||
      data::is_code_fence(start))
    return {};
  const std::string weight = take_networkx_weight(line);
  const char separator = separator_of_edge(line);
  if (separator == ' ') std::ranges::replace(line, '\t', ' ');
  data::CsvRow row;
  try {
    if (!data::CsvReader("", line, separator).next(row)) return {};
  } catch (const Error&) {
    throw Error("this quote is never closed");
  }
  EdgeCells cells = std::move(row.cells);
  std::ranges::transform(cells, cells.begin(), data::trimmed);
  if (separator == ' ' || separator == '\t') std::erase(cells, "");
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  if (!weight.empty()) cells.push_back(weight);
  const char odd_mark = separator == ';' ? '.' : ',';
  if (cells.size() == 3 && cells[2].find(odd_mark) != std::string::npos &&
      data::may_group_thousands(cells[2])) {
    throw Error(fmt::format("{} may have decimals or thousands; write it otherwise, or {}",
                            cells[2], advice_of_header));
  }
  return cells;
}

// Stops when `visit` gives false.
void for_each_edge_row(const std::string& file, const std::string& text,
                       absl::FunctionRef<bool(EdgeCells)> visit) {
  std::size_t number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    try {
      EdgeCells cells = cells_of_edge(std::string(line));
      if (!cells.empty() && !visit(std::move(cells))) return;
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", file, number, error.what()));
    }
  }
}

// Such as V1,V2 or ego,alter. Empty unless the nodes in all the other rows are numbers.
EdgeCells header_over_numbers(const std::string& file, const std::string& text) {
  const auto is_numbered = [](const std::string& node) {
    return !node.empty() && node.find_first_not_of("0123456789") == std::string::npos;
  };
  // A third word might as well be an id before the nodes as a weight after them.
  const auto has_two_nodes = [](const EdgeCells& row) {
    const std::size_t others =
        (row.front().empty() ? 1U : 0U) + (data::plain_name(row.back()) == "weight" ? 1U : 0U);
    return row.size() == 2 + others;
  };
  EdgeCells header;
  bool is_header = false;
  for_each_edge_row(file, text, [&](EdgeCells cells) {
    if (header.empty()) {
      header = std::move(cells);
      return has_two_nodes(header) && std::ranges::none_of(header, is_numbered);
    }
    is_header = cells.size() == header.size() && is_numbered(cells[0]) && is_numbered(cells[1]);
    return is_header;
  });
  return is_header ? header : EdgeCells();
}

}  // namespace

double weight_in(const std::string& text) {
  const std::optional<double> weight = data::parse_number(data::trimmed(text));
  if (!weight) throw Error(fmt::format("expected a number for the weight, but got {:?}", text));
  return *weight;
}

void read_bare_edges(const std::string& file, const std::string& text,
                     absl::FunctionRef<void(const Edge&)> add) {
  const EdgeCells header = header_over_numbers(file, text);
  bool is_at_header = !header.empty();
  for_each_edge_row(file, text, [&](EdgeCells cells) {
    if (std::exchange(is_at_header, false)) return true;
    if (header.empty() && cells[0].empty() && cells.size() > 2)
      throw Error(
          "the first cell is empty; if this is a header, name the columns source and target");
    // R and pandas number the rows, in a first column that has no name.
    if (!header.empty() && header[0].empty()) cells.erase(cells.begin());
    if (cells.size() < 2 || cells.size() > 3) {
      throw Error(fmt::format("expected two nodes and perhaps a weight; for more columns, {}",
                              advice_of_header));
    }
    add({cells[0], cells[1], cells.size() == 3 ? weight_in(cells[2]) : 1});
    return true;
  });
}

}  // namespace conatus::space
