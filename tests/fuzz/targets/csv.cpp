// CSV, and what reads it: recordings, populations, and the rows and variations of a sweep.
#include "stdlib/data/csv.h"

#include <algorithm>

#include "embed/population_file.h"
#include "stdlib/navigation/recordings.h"
#include "tests/fuzz/targets/targets.h"
#include "tools/sweep/results.h"

namespace conatus::fuzz {
namespace {

namespace sweeps = engine::sweeps;

constexpr const char* csv_name = "input.csv";

void rewrite_table(const std::string& text) {
  std::vector<data::CsvRow> rows;
  if (!accepts(csv_name, [&] { rows = data::read_csv(csv_name, text); })) return;
  std::string written;
  for (const data::CsvRow& row : rows) written += data::csv_line(row.cells);
  require(std::ranges::equal(rows, data::read_csv(csv_name, written), {}, &data::CsvRow::cells,
                             &data::CsvRow::cells),
          "a table that is written reads back the same", written);
}

void read_as_recordings(const std::string& text) {
  const bool trains =
      accepts(csv_name, [&] { static_cast<void>(navigation::read_recordings(csv_name, text)); });
  const bool draws =
      accepts(csv_name, [&] { static_cast<void>(navigation::read_trajectories(csv_name, text)); });
  require(trains == draws, "both readers of recordings refuse the same files");
}

void read_as_population(const std::string& text) {
  engine::syntax::PopulationTable table;
  if (!accepts(csv_name, [&] { table = engine::read_population_file(csv_name, text); })) return;
  require(table.cells.size() == table.rows * table.beliefs.size() &&
              (table.names.empty() || table.names.size() == table.rows),
          "every agent of a population has a whole row");
}

engine::Parameters swept_parameters() {
  engine::Parameters parameters;
  parameters.declare("rate", 1, std::nullopt);
  parameters.declare("mood", Value::parse("calm"), std::nullopt);
  parameters.declare("open", true, std::nullopt);
  return parameters;
}

void resume_sweep(const std::string& text) {
  static const sweeps::Design design({"rate=1,2.5", "mood=calm,cross", "open=true,false"}, 1, 2,
                                     swept_parameters());
  sweeps::Results first(design);
  if (!accepts(csv_name, [&] { first.read({csv_name, text}, false); })) return;
  sweeps::Results second(design);
  second.read({csv_name, first.csv()}, false);
  require(first.csv() == second.csv(), "resuming a sweep again changes no row",
          first.csv() + second.csv());
}

void vary(const std::string& variation) {
  static const engine::Parameters parameters = swept_parameters();
  try {
    const sweeps::Design design({variation}, 1, 1, parameters);
    require(design.runs() > 0, "a sweep has runs", variation);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a flag has no line to name.
  }
}

}  // namespace

void csv(std::string_view bytes) {
  const std::string text = decoded(bytes);
  rewrite_table(text);
  read_as_recordings(text);
  read_as_population(text);
  resume_sweep(text);
  vary(text.substr(0, text.find('\n')));
}

}  // namespace conatus::fuzz
