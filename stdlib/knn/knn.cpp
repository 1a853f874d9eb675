#include "stdlib/knn/knn.h"

#include "stdlib/knn/arguments.h"
#include "stdlib/knn/table.h"

namespace conatus::knn {
namespace {

std::shared_ptr<Table> make_table(const std::vector<Value>& columns,
                                  const std::vector<Value>& rows) {
  return std::make_shared<Table>(columns, rows);
}

std::shared_ptr<Table> load_table(Context& caller, const std::string& file,
                                  const std::vector<Value>& columns, const Value& label) {
  return std::make_shared<Table>(columns, file, caller.read_file(file), label);
}

std::shared_ptr<Table> as_table(const Value& value) {
  std::shared_ptr<Table> table = value.object<Table>();
  if (!table) refuse_field("Table", "a table from knn.table or knn.load", value);
  return table;
}

std::size_t as_count(const Value& value) { return whole_in("K", value, 1, 1'000'000'000); }

std::vector<Value> find_nearest(const Value& table, const Value& query, const Value& count) {
  return as_table(table)->nearest(query, as_count(count));
}

Value hold_vote(const Value& table, const Value& query, const Value& count) {
  return as_table(table)->vote(query, as_count(count));
}

}  // namespace

void install(Library& library) {
  library.action("knn.table(+Columns, +Rows, -Table)", make_table,
                 "Table indexes Rows, each row(Values, Label). A column is linear, angular or "
                 "categorical, with (Name) or (Name, Weight).");
  library.action("knn.load(+File, +Columns, +Label, -Table)", load_table,
                 "Table indexes the Columns of a CSV file, labelled by the column named Label.");
  library.action("knn.nearest(+Table, +Query, +K, -Neighbours)", find_nearest,
                 "Neighbours are the K nearest rows, each neighbour(Label, Distance, Row).",
                 Touches::local);
  library.action("knn.vote(+Table, +Query, +K, -Label)", hold_vote,
                 "Label wins among the K nearest rows, each voting with exp(-Distance).",
                 Touches::local);
}

}  // namespace conatus::knn
