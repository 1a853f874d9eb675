#include "runtime/interface/natives.h"

#include <fmt/format.h>

#include "runtime/interface/native_call.h"
#include "runtime/interface/native_host.h"
#include "runtime/syntax/parser.h"

namespace conatus::engine {
namespace {

// The arguments of `environment: name(arguments)`.
class EnvironmentCall final : public detail::Invocation {
 public:
  EnvironmentCall(const Signature& signature, const Value& call, World& world)
      : signature_(&signature), call_(&call), world_(&world) {}

  [[nodiscard]] std::size_t size() const override { return call_->items().size(); }
  [[nodiscard]] Value argument(std::size_t index) override { return (*call_)[index]; }
  [[nodiscard]] std::exception_ptr refusal(std::size_t index,
                                           const std::string& expected) override {
    return std::make_exception_ptr(
        Error(fmt::format("{} needs {} for {}, but got {}", signature_->name(), expected,
                          signature_->parameter(index), argument(index).to_string())));
  }
  [[nodiscard]] World& world() override { return *world_; }
  [[nodiscard]] bool unify(std::size_t /*index*/, const Value& /*value*/) override {
    throw no_caller();
  }
  [[nodiscard]] Context& context() override { throw no_caller(); }
  [[nodiscard]] Completion completion() override { throw no_caller(); }

 private:
  static Error no_caller() { return Error{"no agent calls an environment's declaration"}; }

  const Signature* signature_;
  const Value* call_;
  World* world_;
};

void check(const detail::Native& native, const Signature& signature) {
  const auto refuse = [&](const std::string& reason) {
    throw Error(fmt::format("cannot declare \"{}\": {}", native.signature, reason));
  };
  std::string problem;
  const std::optional<syntax::Node> name = syntax::parse_term(signature.name(), problem);
  if (!native.environment &&
      (!name || name->text != signature.name() || !syntax::is_dotted(name->text))) {
    refuse("its name needs a dot, as in bar.tip(+Bill, -Tip)");
  }
  if (signature.name().empty()) refuse("it has no name");
  if (native.inputs == SIZE_MAX) return;  // It takes its arguments itself.
  const std::size_t outputs = signature.most() - native.inputs;
  const bool fits = signature.most() >= native.inputs && outputs >= native.fewest_outputs &&
                    outputs <= native.most_outputs;
  if (!fits) {
    refuse(fmt::format(
        "its function takes {} and gives {}, so it needs {} arguments, each marked +, - or ?",
        native.inputs, native.fewest_outputs, native.inputs + native.fewest_outputs));
  }
  if (signature.most() - signature.fewest() != native.optional_inputs ||
      (native.optional_inputs > 0 && outputs > 0)) {
    refuse(
        "each argument in [ ] needs a std::optional parameter, and there can be no result after "
        "them");
  }
  if (native.is_slow && native.touches != conatus::Touches::serial)
    refuse("a slow action is serial");
}

}  // namespace

void* States::find(const std::type_info& type, std::shared_ptr<void> (*create)()) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<void>& state = states_[type];
  if (!state) state = create();
  return state.get();
}

bool States::has(std::string_view type) const {
  return std::ranges::any_of(states_, [&](const auto& each) { return each.first.name() == type; });
}

void Natives::add(detail::Native native) {
  check(native, Signature(native.signature.c_str()));
  const Declaration& bound = all_.emplace_back(std::move(native), host_, all_.size());
  const detail::Native& kept = bound.native;
  Signature signature(kept.signature.c_str());
  signature.set_closure(&bound);
  host_->system().programs().forget_programs();
  if (built_in_ > 0) host_->system().programs().check_always();
  Touches touches = kept.touches == conatus::Touches::local ? Touches::local : Touches::reads;
  if (kept.touches == conatus::Touches::serial) touches = Touches::serial;
  if (kept.environment) {
    environments_[std::string(signature.name())] = &kept;
  } else if (kept.function) {
    library_->function(signature, apply_native, kept.help, {.has_effects = kept.uses_context});
  } else if (kept.answers) {
    library_->action(signature, touches, answer_natively, kept.help);
  } else {
    library_->action(signature, touches, run_native, kept.help);
  }
}

std::vector<std::string> Natives::environment_names() const {
  std::vector<std::string> names;
  names.reserve(environments_.size());
  for (const auto& [name, native] : environments_) names.push_back(name);
  return names;
}

std::unique_ptr<Environment> Natives::make_environment(const Value& call, World& world) const {
  const detail::Native& native = *environments_.at(call.text());
  const Signature signature(native.signature.c_str());
  if (!signature.accepts(call.items().size())) {
    throw Error(fmt::format("expected {}, but got {}", signature.text(), call.to_string()));
  }
  EnvironmentCall invocation(signature, call, world);
  std::unique_ptr<Environment> environment = native.environment(invocation);
  if (!environment) throw Error(fmt::format("{} gave no environment", signature.name()));
  return environment;
}

}  // namespace conatus::engine
