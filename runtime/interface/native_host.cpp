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
    system_.scheduler().stop(Time(), 1);
    observer_->reported(syntax::error({}, error.what()));
  }
  if (value) observer_->measured(measurement.name, *value);
}

}  // namespace conatus::engine
