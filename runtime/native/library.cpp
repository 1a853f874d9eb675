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

void Library::action(Signature signature, Touches touches, bool (*run)(Call&),
                     std::string_view help) {
  add(Action{signature, help, touches, run});
}

void Library::action(Signature signature, Touches touches, Answers (*run)(Call&),
                     std::string_view help) {
  add(Action{signature, help, touches, nullptr, run, Gathering::none, true});
}

void Library::search(Signature signature, Touches touches, bool (*run)(Call&),
                     std::string_view help) {
  add(Action{signature, help, touches, run, nullptr, Gathering::none, true});
}

void Library::gathering(Signature signature, Gathering kind, bool (*run)(Call&),
                        std::string_view help) {
  add(Action{signature, help, Touches::nothing, run, nullptr, kind});
}

void Library::function(Signature signature, Term (*apply)(Call&), std::string_view help,
                       FunctionBase traits) {
  functions_[signature.name()] =
      &all_functions_.emplace_back(Function{traits, signature, help, apply});
}

void Library::add(Action action) {
  actions_[action.signature.name()] = &all_actions_.emplace_back(action);
}

const Action* Library::find_action(std::string_view name) const {
  constexpr std::string_view package = "jason.stdlib.";  // Jason's own name for the leading dot.
  if (name.starts_with(package)) name.remove_prefix(package.size() - 1);
  const auto found = actions_.find(name);
  return found != actions_.end() ? found->second : nullptr;
}

const Function* Library::find_function(std::string_view name) const {
  const auto found = functions_.find(name);
  return found != functions_.end() ? found->second : nullptr;
}

bool Library::is_in_family_of_functions(std::string_view name) const {
  const std::string_view family = name.substr(0, name.find('.') + 1);
  const auto first = functions_.lower_bound(family);
  return family.size() > 1 && first != functions_.end() && first->first.starts_with(family) &&
         !actions_.contains(name);
}

std::string Library::suggestion(std::string_view unknown) const {
  std::vector<std::string> names;
  names.reserve(actions_.size() + functions_.size());
  for (const auto& [name, action] : actions_) names.emplace_back(name);
  for (const auto& [name, function] : functions_) names.emplace_back(name);
  const auto nearest = syntax::nearest_name(unknown, names);
  return nearest ? fmt::format("did you mean {}?", *nearest) : "";
}

}  // namespace conatus::engine
