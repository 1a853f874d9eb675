#include "tools/check/parameters.h"

#include <fmt/format.h>

#include <array>

namespace conatus::engine::check {
namespace {

struct Convention {
  Takes takes;
  std::string_view names;  // Each between spaces.
};

// These mean the same in any declaration, a plugin's too.
constexpr auto common_conventions = std::to_array<Convention>({
    {Takes::number,
     " Number Index Count Length Radians Percent Seconds Milliseconds Delay Timeout Seed "},
    {Takes::list, " List Numbers "},
    {Takes::name, " File Folder "},
    {Takes::anything, " Term Pattern Value Default "},
});

// These hold among Jason's own actions and functions, and come first.
constexpr auto core_conventions = std::to_array<Convention>({
    {Takes::number,
     " Limit Step Last Status Start End Year Month Day Hour Minute Second Millisecond Elapsed "},
    {Takes::list, " Items Sorted Shuffled Options "},
    {Takes::string, " File Format When Replacement "},
    {Takes::atom, " Performative "},
    {Takes::receivers, " Receiver "},
    {Takes::collection, " Set Map Queue "},
    {Takes::sequence, " Whole "},
    {Takes::goal, " Goal "},
    {Takes::belief, " Belief "},
    {Takes::query, " Query "},
    {Takes::event, " Event Trigger "},
    {Takes::anything, " Item Key Head Content Type Annotation Literal Literals Labels "},
});

template <std::size_t Size>
Takes look_up(const std::array<Convention, Size>& conventions, const std::string& parameter) {
  const std::string word = fmt::format(" {} ", parameter);
  for (const Convention& each : conventions)
    if (each.names.find(word) != std::string_view::npos) return each.takes;
  return Takes::value;
}

}  // namespace

Takes takes(const Signature& signature, const Node& call, std::size_t index) {
  const std::string parameter = signature.parameter(index);
  if (signature.declaration() != nullptr) return look_up(common_conventions, parameter);
  // A name such as ListOrTerm has one meaning with a query, and another without.
  if (call.children.size() == 3 && parameter.ends_with("OrQuery")) return Takes::query;
  if (call.children.size() == 3 && parameter.ends_with("OrTerm")) return Takes::anything;
  // The second of a pair, which is not a unit of time.
  if (parameter == "Second" && signature.is_input(index)) return Takes::value;
  // The set that an action gives may be a list.
  if (parameter == "Set" && !signature.is_input(index)) return Takes::anything;
  // These take more than the others that use the name.
  const std::string_view name = signature.name();
  if (name == ".nth" && parameter == "List") return Takes::sequence;
  if ((name == ".substring" || name == ".delete") && parameter == "Whole") return Takes::value;
  const Takes core = look_up(core_conventions, parameter);
  return core != Takes::value ? core : look_up(common_conventions, parameter);
}

bool needs_value(const Signature& signature, const Node& call, std::size_t index) {
  if (!signature.is_input(index)) return false;
  // Given a start, it cuts whichever of its two texts is unbound out of the other.
  if (signature.name() == ".substring" && call.children.size() > 2) return false;
  const Takes wanted = takes(signature, call, index);
  return wanted != Takes::anything && wanted != Takes::goal && wanted != Takes::query &&
         wanted != Takes::event && wanted != Takes::collection;
}

std::string_view unmet(Takes wanted, const Node& argument) {
  const bool is_literal = argument.kind == Kind::literal;
  if (argument.kind == Kind::variable || (is_literal && syntax::is_dotted(argument.text)))
    return "";
  const bool is_number = argument.kind == Kind::number || is_arithmetic(argument);
  const bool is_list = argument.kind == Kind::list;
  const bool is_string = argument.kind == Kind::string;
  const auto unless = [](bool fits, std::string_view expected) { return fits ? "" : expected; };
  switch (wanted) {
    case Takes::number:
      return unless(is_number, "a number");
    case Takes::list:
      return unless(is_list, "a list");
    case Takes::sequence:
      return unless(is_list || is_string, "a list or a string");
    case Takes::string:
      return unless(is_string, "a string");
    case Takes::name:
      return unless(is_plain_name(argument), "an atom or a string");
    case Takes::atom:
      return unless(is_literal && argument.children.empty(), "an atom");
    case Takes::receivers:
      return unless(!is_number, "an agent's name or a list of names");
    case Takes::collection:
      return "a collection";
    case Takes::goal:
    case Takes::belief:
      return unless(!is_number && !is_list && !is_string, "a literal");
    case Takes::query:
      return unless(!is_number && !is_list && !is_string, "a condition");
    case Takes::event:
      return unless(!is_number && !is_list, "an event");
    default:
      return "";
  }
}

const Signature* signature_of(const Library& library, const Node& call, bool is_function) {
  if (is_function) {
    const Function* function = library.find_function(call.text);
    return function != nullptr ? &function->signature : nullptr;
  }
  const Action* action = library.find_action(call.text);
  return action != nullptr ? &action->signature : nullptr;
}

}  // namespace conatus::engine::check
