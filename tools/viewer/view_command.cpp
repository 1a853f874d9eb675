#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "runtime/platform/file.h"
#include "runtime/term/meter.h"
#include "runtime/term/text.h"
#include "stdlib/data/files.h"
#include "tools/command/command.h"
#include "tools/command/console.h"
#include "tools/command/project_request.h"
#include "tools/command/signals.h"
#include "tools/tables/bands.h"
#include "tools/trace/trace_reader.h"
#include "tools/viewer/site.h"

namespace conatus::engine::cli {
namespace {

// A point is its time, the mean, half of the interval, and the number of runs.
tracing::Record charts_in(const std::filesystem::path& file) {
  const tables::Bands bands =
      tables::read_bands(file, [](const std::string& /*key*/) { return true; });
  tracing::Record charts = tracing::Record::array();
  for (const auto& [name, chart] : bands.charts) {
    tracing::Record lines = tracing::Record::array();
    for (const auto& [condition, estimates] : chart.estimates) {
      tracing::Record points = tracing::Record::array();
      for (std::size_t index = 0; const tables::Estimate& each : estimates) {
        const double time = chart.times[index++];
        if (each.count > 0 && std::isfinite(each.mean + each.margin))
          points.push_back({time, each.mean, each.margin, each.count});
      }
      lines.push_back({{"label", bands.conditions[condition]}, {"points", std::move(points)}});
    }
    charts.push_back({{"name", name}, {"lines", std::move(lines)}});
  }
  return charts;
}

class ViewCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text("trace", "FILE", "A trace, or a CSV file of series; with none, only the labs",
                 trace_);
    options.output("--export", "Write one page that holds the replay, and serve nothing", export_);
    options.needs("--export", "trace");
    viewer::declare_port(options, port_);
    declare_limits(options, limits_);
    declare_encoding(options, encoding_);
    options.check([this] {
      if (port_ != 0 && !export_.empty()) throw Error("--port: with --export, nothing is served");
    });
  }

  int execute() override {
    const meter::Scope scope(limits_);
    std::string page;
    if (!console_.attempt([&] { page = viewer::page_with(recording()); })) return status_bad_input;
    const bool is_done =
        console_.attempt([&] { export_.empty() ? serve(std::move(page)) : write(page); });
    return console_.finish() && is_done ? 0 : status_failed;
  }

 private:
  // What the page's main.ts expects.
  std::string recording() {
    // Browsers refuse strings of half a gigabyte.
    constexpr std::size_t largest = 400U << 20U;
    constexpr std::size_t most_message_bytes = 16U << 20U;
    std::size_t message_bytes = 0;
    std::size_t unshown_messages = 0;
    std::string records;
    std::string cut;
    tracing::Record charts;
    if (lower_case(trace_).ends_with(".csv")) {
      charts = charts_in(trace_);
    } else if (!trace_.empty()) {
      std::ifstream input(trace_, std::ios::binary);
      if (!input || std::filesystem::is_directory(trace_))
        throw Error(fmt::format("cannot read {}: {}", trace_,
                                std::generic_category().message(input ? EISDIR : errno)));
      cut = read_trace(input, trace_, [&](std::string_view kind, std::string_view text) {
        if (kind == "goal") return;
        if (kind == "message" && message_bytes > most_message_bytes) {
          ++unshown_messages;
          return;
        }
        if (kind == "message") message_bytes += text.size();
        records.append(records.empty() ? "" : ",\n").append(text);
        if (records.size() > largest + message_bytes)
          throw Error(trace_ +
                      " has over 400 MB to show; trace less, with --until or --trace-skip");
      });
    }
    if (!cut.empty()) console_.reported(syntax::warning({}, cut + ", so the replay ends there"));
    return fmt::format(
        R"({{"name":{},"served":{},"cut":{},"unshownMessages":{},"charts":{},"records":[{}]}})",
        tracing::text_of(tracing::Record(std::filesystem::path(trace_).filename().string())),
        export_.empty(), !cut.empty(), unshown_messages, tracing::text_of(charts), records);
  }

  void write(const std::string& page) const {
    std::error_code no_such_file;
    if (std::filesystem::equivalent(trace_, export_, no_such_file))
      throw Error("the page would overwrite the trace " + trace_);
    data::replace_file(export_, page);
  }

  void serve(std::string page) {
    const OrderlyEnd orderly_end;
    const auto site = std::make_unique<viewer::ViewerSite>(std::move(page), port_, encoding_);
    console_.say("Open " + site->address() + "\n");
    // A signal ends the wait.
    while (!is_cut_short()) platform::await_input({}, std::chrono::seconds(1));
  }

  Console console_;
  std::string trace_;
  std::filesystem::path export_;
  int port_ = 0;
  Limits limits_;
  syntax::Encoding encoding_;
};

}  // namespace

std::unique_ptr<Command> view_command() { return std::make_unique<ViewCommand>(); }

}  // namespace conatus::engine::cli
