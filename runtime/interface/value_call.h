// A call that no agent makes, such as that of `environment: name(arguments)`.
#pragma once

#include <fmt/format.h>

#include <vector>

#include "runtime/interface/translator.h"

namespace conatus::engine {

class ValueCall final : public detail::Invocation {
 public:
  // `signature` must outlive it. `world` may be null.
  ValueCall(const char* signature, const Value& call, World* world, Translator translator)
      : signature_(signature), call_(&call), world_(world), translator_(std::move(translator)) {}

  [[nodiscard]] std::vector<Value> take_results() { return std::move(results_); }

  [[nodiscard]] std::size_t size() const override { return call_->size(); }
  [[nodiscard]] View argument(std::size_t index) override {
    return translator_.keep(translator_.term((*call_)[index]));
  }
  [[nodiscard]] Builder& builder() override { return translator_; }
  [[nodiscard]] std::exception_ptr refusal(std::size_t index,
                                           const std::string& expected) override {
    const Signature signature(signature_);
    return std::make_exception_ptr(
        Error(fmt::format("{} needs {} for {}, but got {}", signature.name(), expected,
                          signature.parameter(index), argument(index).to_string())));
  }
  [[nodiscard]] bool unify(std::size_t /*index*/, View term) override {
    results_.push_back(term.to_value());
    return true;
  }
  [[nodiscard]] World& world() override { return world_ != nullptr ? *world_ : throw no_caller(); }
  [[nodiscard]] Context& context() override { throw no_caller(); }
  [[nodiscard]] Completion completion() override { throw no_caller(); }

 private:
  static Error no_caller() { return Error{"no agent calls this declaration"}; }

  const char* signature_;
  const Value* call_;
  World* world_;
  Translator translator_;
  std::vector<Value> results_;
};

}  // namespace conatus::engine
