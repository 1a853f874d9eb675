// Fits a typed C++ function to a call. Nothing under detail/ is for users.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "conatus/answers.h"
#include "conatus/detail/native.h"

namespace conatus::detail {

template <typename Type, template <typename...> typename Template>
inline constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <typename Type, typename... Types>
inline constexpr bool is_one_of = (std::is_same_v<Type, Types> || ...);

template <typename Type>
inline constexpr bool is_text = is_one_of<Type, std::string, std::string_view>;

// A larger number may be another one, rounded.
inline constexpr std::int64_t largest_exact_integer = (std::int64_t{1} << 53) - 1;

template <typename Integer>
constexpr std::pair<std::int64_t, std::int64_t> range_of_integer() {
  using Limits = std::numeric_limits<Integer>;
  if constexpr (Limits::digits < std::numeric_limits<double>::digits) {
    return {(Limits::min)(), (Limits::max)()};  // <windows.h> has macros of these names.
  } else {
    return {Limits::is_signed ? -largest_exact_integer : 0, largest_exact_integer};
  }
}

template <typename Type>
std::string expected() {
  if constexpr (std::is_same_v<Type, bool>) {
    return "true or false";
  } else if constexpr (std::is_integral_v<Type>) {
    const auto [least, most] = range_of_integer<Type>();
    return "a whole number from " + std::to_string(least) + " to " + std::to_string(most);
  } else if constexpr (std::is_floating_point_v<Type>) {
    return "a number";
  } else if constexpr (is_text<Type>) {
    return "a string";
  } else if constexpr (std::is_same_v<Type, Atom>) {
    return "an atom";
  } else if constexpr (std::is_same_v<Type, Id>) {
    return "an id";
  } else if constexpr (is_a<Type, std::vector>) {
    return "a list with each item " + expected<typename Type::value_type>();
  } else if constexpr (is_a<Type, std::shared_ptr>) {
    return "an object of exactly its parameter's C++ type";
  } else {
    return "a term";
  }
}

template <typename Type>
std::optional<Type> convert_number(double number) {
  if constexpr (std::is_integral_v<Type>) {
    const auto [least, most] = range_of_integer<Type>();
    const bool fits = number >= static_cast<double>(least) && number <= static_cast<double>(most);
    if (!fits || number != std::trunc(number)) return std::nullopt;
  }
  return static_cast<Type>(number);
}

template <typename Type>
std::optional<Type> convert(View term) {
  using Kind = View::Kind;
  if constexpr (std::is_same_v<Type, View>) {
    return term;
  } else if constexpr (std::is_same_v<Type, Value>) {
    return term.to_value();
  } else if constexpr (std::is_same_v<Type, bool>) {
    if (term.is("true", 0) || term.is("false", 0)) return term.is("true", 0);
  } else if constexpr (std::is_arithmetic_v<Type>) {
    if (term.kind() == Kind::number) return convert_number<Type>(term.number());
  } else if constexpr (is_text<Type>) {
    if (term.kind() == Kind::string) return Type(term.text());
  } else if constexpr (std::is_same_v<Type, Atom>) {
    if (const std::string_view name = term.atom(); !name.empty()) return Atom{std::string(name)};
  } else if constexpr (std::is_same_v<Type, Id>) {
    return term.id();
  } else if constexpr (is_a<Type, std::shared_ptr>) {
    if (Type object = term.object<typename Type::element_type>()) return object;
  } else {
    static_assert(is_a<Type, std::vector>,
                  "A parameter is a number, bool, std::string, std::string_view, Atom, Id, View, "
                  "Value, std::shared_ptr, or a std::vector of these.");
    if (term.kind() != Kind::list || term.tail()) return std::nullopt;
    Type items;
    for (const View item : term) {
      count_copy_of(item);
      auto converted = convert<typename Type::value_type>(item);
      if (!converted) return std::nullopt;
      items.push_back(std::move(*converted));
    }
    return items;
  }
  return std::nullopt;
}

// Parameters of these types come from the runtime, and not from the program.
template <typename Type>
inline constexpr bool is_supplied = is_one_of<Type, Context, World, Builder, Completion>;

template <typename Type>
using Held = std::conditional_t<is_one_of<Type, Context, World, Builder>, Type&, Type>;

template <typename Type>
Held<Type> take(Invocation& call, std::size_t& next) {
  if constexpr (std::is_same_v<Type, Context>) {
    return call.context();
  } else if constexpr (std::is_same_v<Type, World>) {
    return call.world();
  } else if constexpr (std::is_same_v<Type, Builder>) {
    return call.builder();
  } else if constexpr (std::is_same_v<Type, Completion>) {
    return call.completion();
  } else if constexpr (is_a<Type, std::optional>) {
    return next < call.size() ? Type(take<typename Type::value_type>(call, next)) : std::nullopt;
  } else {
    std::optional<Type> converted = convert<Type>(call.argument(next));
    if (!converted) std::rethrow_exception(call.refusal(next, expected<Type>()));
    ++next;
    return std::move(*converted);
  }
}

template <typename Result>
constexpr std::size_t output_count() {
  if constexpr (std::is_void_v<Result>) {
    return 0;
  } else if constexpr (is_a<Result, std::tuple> || is_a<Result, std::pair>) {
    return std::tuple_size_v<Result>;
  } else if constexpr (is_a<Result, std::optional> || is_a<Result, AnswerList>) {
    return output_count<typename Result::value_type>();
  } else if constexpr (is_a<Result, Answers>) {
    return output_count<decltype(std::declval<Result>().next())>();
  } else {
    return 1;
  }
}

// Unifies a result with the arguments from `first` on.
template <typename Result>
bool give(Invocation& call, std::size_t first, const Result& result) {
  if constexpr (is_a<Result, std::optional>) {
    return result && give(call, first, *result);
  } else if constexpr (is_a<Result, std::tuple> || is_a<Result, std::pair>) {
    return std::apply([&](const auto&... each) { return (give(call, first++, each) && ...); },
                      result);
  } else {
    return call.unify(first, call.builder().term(result));
  }
}

template <typename Row>
View outputs_in_turn(Builder& builder, const AnswerList<Row>& rows) {
  std::vector<View> outputs;
  const auto add = [&](const auto&... each) { (outputs.push_back(builder.term(each)), ...); };
  for (const Row& row : rows) {
    if constexpr (is_a<Row, std::tuple> || is_a<Row, std::pair>) {
      std::apply(add, row);
    } else {
      add(row);
    }
  }
  return builder.list(outputs);
}

template <typename Function>
struct Typed;

template <typename Returned, typename... Parameters>
struct Typed<std::function<Returned(Parameters...)>> {
  using Result = std::remove_cvref_t<Returned>;
  using Arguments = std::tuple<Held<std::remove_cvref_t<Parameters>>...>;

  // Any of these.
  template <typename... Types>
  static constexpr bool takes = (is_one_of<std::remove_cvref_t<Parameters>, Types...> || ...);
  static constexpr auto inputs =
      (std::size_t{0} + ... + (is_supplied<std::remove_cvref_t<Parameters>> ? 0U : 1U));
  static constexpr auto optional_inputs =
      (std::size_t{0} + ... + (is_a<std::remove_cvref_t<Parameters>, std::optional> ? 1U : 0U));

  static Arguments arguments([[maybe_unused]] Invocation& call) {
    [[maybe_unused]] std::size_t next = 0;  // NOLINT(misc-const-correctness): take() moves it on.
    return Arguments{take<std::remove_cvref_t<Parameters>>(call, next)...};
  }

  static Native describe(std::string signature, std::string help) {
    Native native;
    native.signature = std::move(signature);
    native.help = std::move(help);
    native.inputs = inputs;
    native.optional_inputs = optional_inputs;
    native.is_slow = takes<Completion>;
    native.uses_context = takes<Context>;
    return native;
  }
};

template <typename Function>
using TypeOf = Typed<decltype(std::function(std::declval<Function>()))>;

template <typename Function>
void set_action(Native& native, Function function) {
  using Type = TypeOf<Function>;
  using Result = typename Type::Result;
  constexpr bool is_slow = Type::template takes<Completion>;
  static_assert(!Type::template takes<World>, "Only an environment gets the World.");
  static_assert(!is_slow || std::is_void_v<Result>,
                "A slow action gives its result to its Completion.");
  native.fewest_outputs = std::is_same_v<Result, bool> ? 0 : output_count<Result>();
  native.most_outputs = is_slow ? 1 : output_count<Result>();
  if constexpr (is_a<Result, Answers>) {
    native.answers = [function = std::move(function)](Invocation& call) mutable -> NextAnswer {
      // A coroutine keeps references to its arguments.
      const auto arguments = std::make_shared<typename Type::Arguments>(Type::arguments(call));
      const auto answers = std::make_shared<Result>(std::apply(function, *arguments));
      return [&call, state = std::pair(arguments, answers)]() -> std::optional<bool> {
        const auto next = state.second->next();
        const Scratch scratch(call.builder());
        return next ? std::optional(give(call, Type::inputs, *next)) : std::nullopt;
      };
    };
  } else if constexpr (is_a<Result, AnswerList>) {
    native.answer_list = [function = std::move(function)](Invocation& call) mutable {
      return outputs_in_turn(call.builder(), std::apply(function, Type::arguments(call)));
    };
  } else {
    native.action = [function = std::move(function)](Invocation& call) mutable -> bool {
      if constexpr (std::is_void_v<Result>) {
        std::apply(function, Type::arguments(call));
        return true;
      } else {
        const Result result = std::apply(function, Type::arguments(call));
        if constexpr (std::is_same_v<Result, bool>) {
          if (call.size() <= Type::inputs) return result;
        }
        return give(call, Type::inputs, result);
      }
    };
  }
}

}  // namespace conatus::detail
