#include "runtime/native/library.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "runtime/syntax/diagnostic.h"

namespace conatus::engine {
namespace {

bool is_mode(char mark) { return mark == '+' || mark == '-' || mark == '?'; }

std::size_t count_parameters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, is_mode));
}

}  // namespace

Signature::Signature(const char* text)
    : text_(text),
      fewest_(count_parameters(text_.substr(0, text_.find('[')))),
      most_(text_.find("...") != std::string_view::npos ? std::numeric_limits<std::size_t>::max()
                                                        : count_parameters(text_)) {}

Signature::Signature(const Declaration& declaration)
    : Signature(declaration.native.signature.c_str()) {
  declaration_ = &declaration;
}

std::string_view Signature::from_mark(std::size_t index) const {
  std::size_t seen = 0;
  for (std::size_t offset = 0; offset < text_.size(); ++offset) {
    if (is_mode(text_[offset]) && seen++ == index) return text_.substr(offset);
  }
  return "";
}

bool Signature::is_input(std::size_t index) const { return from_mark(index).starts_with('+'); }

std::string Signature::parameter(std::size_t index) const {
  const std::string_view rest = from_mark(index);
  if (rest.empty()) return fmt::format("argument {}", index + 1);
  return std::string(rest.substr(1, rest.find_first_of(",[]).") - 1));
}

}  // namespace conatus::engine

namespace conatus {

void Library::Tables::add(const engine::Action& action) {
  actions[action.signature.name()] = &all_actions.emplace_back(action);
}

void Library::Tables::add(const engine::Function& function) {
  functions[function.signature.name()] = &all_functions.emplace_back(function);
}

Library::Library(engine::NativeHost* host) : tables_(new Tables{host}) {}
Library::Library(Library&&) noexcept = default;
Library::~Library() = default;

void Library::action(const char* signature, Touches touches, Run run, std::string_view help) {
  tables_->add(engine::Action{signature, help, touches, run});
}

void Library::search(const char* signature, Touches touches, Run run, std::string_view help) {
  tables_->add(engine::Action{signature, help, touches, run, engine::Gathering::none, true});
}

void Library::gathering(const char* signature, engine::Gathering kind, Run run,
                        std::string_view help) {
  tables_->add(engine::Action{signature, help, Touches::nothing, run, kind});
}

void Library::function(const char* signature, Apply apply, std::string_view help) {
  function(signature, apply, help, {});
}

void Library::function(const char* signature, Apply apply, std::string_view help,
                       const engine::FunctionBase& traits) {
  tables_->add(engine::Function{traits, signature, help, apply});
}

void Library::add(const engine::Action& action) { tables_->add(action); }

void Library::add_function_class(const std::string& name, const engine::Function& function) {
  tables_->function_classes.emplace(name, function);
}

const engine::Function* Library::find_function_class(const std::string& name) const {
  const auto found = tables_->function_classes.find(name);
  return found != tables_->function_classes.end() ? &found->second : nullptr;
}

const Library::ByName<engine::Action>& Library::actions() const { return tables_->actions; }
const Library::ByName<engine::Function>& Library::functions() const { return tables_->functions; }
const Library::ByName<engine::Declaration>& Library::environments() const {
  return tables_->environments;
}
const std::deque<engine::Declaration>& Library::declarations() const {
  return tables_->declarations;
}

const engine::Action* Library::find_action(std::string_view name) const {
  constexpr std::string_view package = "jason.stdlib.";  // Jason's own name for the leading dot.
  if (name.starts_with(package)) name.remove_prefix(package.size() - 1);
  const auto found = actions().find(name);
  return found != actions().end() ? found->second : nullptr;
}

const engine::Function* Library::find_function(std::string_view name) const {
  const auto found = functions().find(name);
  return found != functions().end() ? found->second : nullptr;
}

void Library::add_state(std::string name, const detail::ArchivedType& type) {
  const auto [entry, is_new] = tables_->state.types.try_emplace(std::move(name), type);
  if (!is_new && *entry->second.type != *type.type)
    throw Error("another type of state already has the name " + entry->first);
}

void Library::state(std::string name, std::function<void(Archive&)> archive) {
  if (!archive) throw Error(fmt::format("the state {} needs a function", name));
  tables_->state.hooks.insert_or_assign(std::move(name), std::move(archive));
}

const engine::DeclaredState& Library::declared_state() const { return tables_->state; }

bool Library::is_in_family_of_functions(std::string_view name) const {
  const std::string_view family = name.substr(0, name.find('.') + 1);
  const auto first = functions().lower_bound(family);
  return family.size() > 1 && first != functions().end() && first->first.starts_with(family) &&
         !actions().contains(name);
}

std::string Library::suggestion(std::string_view unknown) const {
  std::vector<std::string> names;
  names.reserve(actions().size() + functions().size());
  for (const auto& [name, action] : actions()) names.emplace_back(name);
  for (const auto& [name, function] : functions()) names.emplace_back(name);
  return engine::syntax::did_you_mean(unknown, names);
}

}  // namespace conatus
