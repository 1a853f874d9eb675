#include "runtime/interface/native_host.h"

namespace conatus::engine {

NativeHost::NativeHost(Listener& listener, const SystemOptions& options)
    : listener_(&listener),
      library_(this),
      environment_host_(*this),
      system_(library_, listener, environment_host_, files_, options) {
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
    listener_->reported(syntax::error({}, error.what()));
  }
  if (value) listener_->measured(measurement.name, *value);
}

}  // namespace conatus::engine
