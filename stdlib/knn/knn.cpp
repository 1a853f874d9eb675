#include "stdlib/knn/knn.h"

#include "stdlib/data/arguments.h"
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
  if (!table) data::refuse_field("Table", "a table from knn.table or knn.load", value);
  return table;
}

std::size_t as_count(const Value& value) { return data::whole_in("K", value, 1, 1'000'000'000); }

std::vector<Value> find_nearest(const Value& table, const Value& query, const Value& count) {
  return as_table(table)->nearest(query, as_count(count));
}

Value hold_vote(const Value& table, const Value& query, const Value& count) {
  return as_table(table)->vote(query, as_count(count));
}

}  // namespace

void install(Library& library) {
  library.state<Table>("knn.table");
  library.action("knn.table(+Columns, +Rows, -Table)", make_table, R"(
      Table indexes Rows, each row(Values, Label). A column is linear, angular or categorical, with
      (Name) or (Name, Weight).
      > knn.table([linear(size)], [row([1], low), row([9], high)], Table);
      > knn.vote(Table, [2], 1, Label); .print(Label)
      low)");
  library.action("knn.load(+File, +Columns, +Label, -Table)", load_table, R"(
      Table indexes the Columns of a CSV file, labelled by the column named Label.
      - A column is `linear(Name)`, `angular(Name)` or `categorical(Name)`, perhaps with a weight
        after Name.)");
  library.action("knn.nearest(+Table, +Query, +K, -Neighbours)", find_nearest, R"(
      Neighbours are the K nearest rows, each neighbour(Label, Distance, Row).
      > knn.table([linear(size)], [row([1], low), row([9], high)], Table);
      > knn.nearest(Table, [9], 1, Neighbours); .print(Neighbours)
      [neighbour(high,0,1)])",
                 Touches::local);
  library.action("knn.vote(+Table, +Query, +K, -Label)", hold_vote, R"(
      Label wins among the K nearest rows, each voting with exp(-Distance).
      > knn.table([angular(heading)], [row([350], north), row([90], east)], Table);
      > knn.vote(Table, [10], 1, Label); .print(Label)
      north)",
                 Touches::local);
}

}  // namespace conatus::knn
