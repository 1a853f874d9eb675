// Turns a declaration that has C++ types into an Action or a Function like any other.
#include <fmt/format.h>

#include "runtime/interface/native_call.h"
#include "runtime/interface/native_host.h"
#include "runtime/syntax/parser.h"

namespace conatus::engine {
namespace {

void check_declaration(const detail::Native& native, const Signature& signature, bool needs_dot) {
  const auto refuse = [&](const std::string& reason) {
    throw Error(fmt::format("cannot declare \"{}\": {}", native.signature, reason));
  };
  std::string problem;
  const std::optional<syntax::Node> name = syntax::parse_term(signature.name(), problem);
  if (needs_dot && (!name || name->text != signature.name() || !syntax::is_dotted(name->text))) {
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
  if (native.is_slow && native.touches != Touches::serial) refuse("a slow action is serial");
}

}  // namespace
}  // namespace conatus::engine

conatus::engine::NativeHost* conatus::Library::host() const { return tables_->host; }

const conatus::engine::Declaration& conatus::Library::keep(engine::Declaration declaration) {
  declaration.host = tables_->host;
  declaration.number = tables_->declarations.size();
  const engine::Declaration& kept = tables_->declarations.emplace_back(std::move(declaration));
  if (tables_->host->has_users_code()) tables_->host->system().programs().check_always();
  tables_->host->system().programs().forget_programs();
  return kept;
}

void conatus::Library::add(detail::Native native) {
  using engine::Signature;
  engine::check_declaration(native, Signature(native.signature.c_str()), !native.environment);
  const engine::Declaration& declaration = keep({std::move(native)});
  const detail::Native& kept = declaration.native;
  const Signature signature(declaration);
  if (kept.environment) {
    tables_->environments[signature.name()] = &declaration;
  } else if (kept.function) {
    tables_->add(engine::Function{
        {.has_effects = kept.uses_context}, signature, kept.help, engine::apply_native});
  } else {
    Run run = kept.answers ? engine::resume_native : engine::run_native;
    if (kept.answer_list) run = engine::give_listed_answer;
    tables_->add(engine::Action{signature, kept.help, kept.touches, run, engine::Gathering::none,
                                !kept.action});
  }
}

conatus::ArtifactClass& conatus::Library::add(ArtifactClass declared) {
  return tables_->host->artifact_host().declare(std::move(declared));
}

conatus::Operation conatus::detail::operation_of(const Native& native) {
  const engine::Signature signature(native.signature.c_str());
  engine::check_declaration(native, signature, false);
  return {std::string(signature.name()), signature.fewest(), signature.most(), native.signature,
          native.help};
}
