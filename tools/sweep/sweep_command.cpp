#include "tools/command/command.h"
#include "tools/sweep/request.h"
#include "tools/tables/table_folder.h"

namespace conatus::engine::cli {
namespace {

class SweepCommand final : public Command {
 public:
  void declare(Options& options) override {
    request_.system.clock = ClockKind::simulated;
    declare_project(options, request_);
    declare_ending(options, request_);
    declare_think_time(options, request_.system);
    options.list("--vary", "NAME=A,B,C|NAME=FROM:TO:STEP",
                 "Try each of these values of a parameter", request_.variations);
    options.value("--seeds", "FROM:TO",
                  "Run each combination with these seeds; the default is 1:10",
                  [this](const std::string& text) {
                    const SeedRange seeds = parse_seeds(text);
                    request_.first_seed = seeds.first;
                    request_.last_seed = seeds.last;
                  });
    options.output("--out", "The CSV file, with a row for each run", request_.out);
    options.require("--out");
    options.output("--plot",
                   "Draw the means against the first varied parameter, and each series, as SVG",
                   request_.plot);
    tables::declare_tables(options, request_.tables);
    options.comma_list("--show", "A,B", "Print and draw only these metrics",
                       request_.shown_metrics);
    options.flag("--resume", "Keep the rows of a finished sweep too, and run only the rest",
                 request_.resumes);
    options.value("--threads", "N", "Do N runs at once; the default is one for each core",
                  [this](const std::string& text) { request_.jobs = parse_threads(text); });
    declare_restore(options, request_);
    request_.branch.clock = ClockKind::simulated;
  }

  int execute() override { return sweep(request_); }

 private:
  SweepRequest request_;
};

}  // namespace

std::unique_ptr<Command> sweep_command() { return std::make_unique<SweepCommand>(); }

}  // namespace conatus::engine::cli
