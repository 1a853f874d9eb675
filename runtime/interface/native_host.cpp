#include "runtime/interface/native_host.h"

namespace conatus::engine {

NativeHost::NativeHost(Observer& observer, const SystemOptions& options)
    : observer_(&observer),
      library_(this),
      environment_host_(*this),
      system_(library_, observer, environment_host_, files_, options) {
  environment_host_.open(system_);
  set_seed(options.seed);
}

void NativeHost::set_seed(std::uint64_t seed) {
  system_.set_seed(seed);
  environment_host_.set_seed(seed);
}

void NativeHost::measure(const Measurement& measurement, const Reporter& reporter) {
  std::optional<double> value;
  try {
    value = metrics_.add(measurement, reporter);
  } catch (const Error& error) {
    end_with(error.what());
  }
  if (value) observer_->measured(measurement.name, *value);
}

void NativeHost::record(std::string_view agent, const Value& row) {
  use_recorder([&](Recorder& recorder) { recorder.record(now() / 1000, agent, row); });
}

void NativeHost::end_instant() {
  for (const auto& [name, value] : metrics_.take_points()) {
    const Value point = literal(series_table, literal("name", name), literal("value", value));
    record("", point);
    if (observer_->wants_events()) observer_->traced("", point);
  }
  // A monitor may hold the run for any time.
  const bool may_sleep = system_.clock().would_sleep() || system_.options().monitor != nullptr;
  use_recorder([&](Recorder& recorder) { recorder.end_instant(may_sleep); });
}

void NativeHost::flush_rows() {
  use_recorder([](Recorder& recorder) { recorder.end_instant(true); });
}

void NativeHost::use_recorder(absl::FunctionRef<void(Recorder&)> work) {
  try {
    if (recorder_ != nullptr) work(*recorder_);
  } catch (const Error& error) {
    recorder_ = nullptr;
    end_with(error.what());
  }
}

void NativeHost::end_with(const std::string& message) {
  system_.scheduler().stop(Time(), 1);
  observer_->reported(syntax::error({}, message));
}

}  // namespace conatus::engine
