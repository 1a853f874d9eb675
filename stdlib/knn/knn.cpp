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
      Makes a Table that can be searched for the rows that are nearest to a query.
      - Each of Columns is `linear(Name)` for a number, `angular(Name)` for degrees, or
        `categorical(Name)`. It may have a weight after Name.
      - Each of Rows is `row(Values, Label)`, where Values has a value for each column.
      > knn.table([linear(size)], [row([1], low), row([9], high)], Table);
      > knn.vote(Table, [2], 1, Label); .print(Label)
      low)");
  library.action("knn.load(+File, +Columns, +Label, -Table)", load_table, R"(
      Makes a Table that can be searched, from those Columns of a CSV file. The column named Label
      gives each row's label, as a string.
      - Columns is as for knn.table.
      > knn.load("examples/data/days.csv", [linear(heat), angular(wind)], plan, Table);
      > knn.vote(Table, [18, 10], 1, Plan); .print(Plan)
      sail)");
  library.action("knn.nearest(+Table, +Query, +K, -Neighbours)", find_nearest, R"(
      Finds the K rows of Table that are nearest to Query, which is a list with a value for each
      column.
      - Neighbours has `neighbour(Label, Distance, Row)` for each, with the nearest first. Rows are
        numbered from 0.
      > knn.table([linear(size)], [row([1], low), row([9], high)], Table);
      > knn.nearest(Table, [9], 1, Neighbours); .print(Neighbours)
      [neighbour(high,0,1)])",
                 Touches::local);
  library.action("knn.vote(+Table, +Query, +K, -Label)", hold_vote, R"(
      Lets the K rows that are nearest to Query vote for their labels, and gives the Label that
      wins. Each vote has the weight exp(-Distance).
      > knn.table([angular(heading)], [row([350], north), row([90], east)], Table);
      > knn.vote(Table, [10], 1, Label); .print(Label)
      north)",
                 Touches::local);
}

}  // namespace conatus::knn
