#include "tools/check/flow.h"

#include <fmt/format.h>

#include "tools/check/parameters.h"

namespace conatus::engine::check {

// Its bindings are undone afterwards.
template <typename Work>
void Flow::apart(const Work& work) {
  Variables before = bound_;
  work();
  bound_ = std::move(before);
}

template <typename First, typename Second>
void Flow::either(const First& first, const Second& second) {
  Variables other = bound_;
  first();
  bound_.swap(other);
  second();
  bound_.merge(other);
}

void Flow::bind(const Node& tree) {
  each_node(tree, [&](const Node& node) {
    if (node.kind == Kind::variable) bound_.insert(node.text);
  });
}

void Flow::formula(const Node& node) {
  const std::vector<Node>& parts = node.children;
  if (node.kind == Kind::literal && syntax::is_dotted(node.text)) return call(node, false);
  if (node.kind != Kind::operation || is_arithmetic(node)) return term(node);
  if (node.text == "&") {
    for (const Node& part : parts) formula(part);
  } else if (node.text == "|") {
    either([&] { formula(parts[0]); }, [&] { formula(parts[1]); });
  } else if (node.text == "not") {
    apart([&] { formula(parts[0]); });
  } else {
    const bool compares = node.text != "=" && node.text != "=..";
    for (const Node& part : parts) {
      if (compares) need(part, fmt::format("'{}' needs a value", node.text));
      calculations(part);
    }
    bind(node);
  }
}

void Flow::body(const Node& node) {
  if (node.kind != Kind::body) return bind(node);
  for (const Node& step : node.children) {
    const Node& action = step.children[0];
    if (step.text.starts_with('!')) need(action, fmt::format("'{}' needs a goal", step.text));
    if (step.text.find('+') != std::string::npos)
      need(action, fmt::format("'{}' needs a belief", step.text));
    if (syntax::is_control_statement(action.text) && action.children.size() > 1) {
      control(action);
    } else {
      formula(action);
    }
  }
}

void Flow::need(const Node& node, std::string what) {
  if (is_named_variable(node) && bound_.insert(node.text).second)
    unmet_.push_back({&node, std::move(what)});
}

void Flow::control(const Node& statement) {
  const std::vector<Node>& parts = statement.children;
  const auto guarded = [&] {
    formula(parts[0]);
    body(parts[1]);
  };
  if (statement.text == ".fork") {
    for (const Node& branch : parts) body(branch);
  } else if (statement.text == ".if_then_else") {
    either(guarded, [&] {
      if (parts.size() > 2) body(parts[2]);
    });
  } else {
    apart(guarded);
  }
}

void Flow::term(const Node& node) {
  calculations(node);
  bind(node);
}

// The arithmetic and the functions in a term, which are worked out before it is used.
void Flow::calculations(const Node& node) {
  if (node.kind == Kind::literal && syntax::is_dotted(node.text)) return call(node, true);
  if (!is_arithmetic(node) && node.kind != Kind::literal && node.kind != Kind::list) return;
  for (const Node& child : node.children) {
    if (is_arithmetic(node)) need(child, fmt::format("'{}' needs a number", node.text));
    calculations(child);
  }
}

void Flow::call(const Node& node, bool is_function) {
  const std::vector<Node>& arguments = node.children;
  const Signature* signature = signature_of(*library_, node, is_function);
  if (signature == nullptr || !signature->accepts(arguments.size())) return bind(node);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    if (takes(*signature, node, index) == Takes::query) return gathering(node, index);
  if (node.text == ".wait" && arguments[0].kind == Kind::operation) formula(arguments[0]);
  const bool prints = node.text == ".print" || node.text == ".println";
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (prints) need(arguments[index], fmt::format("{} shows a value", node.text));
    if (needs_value(*signature, node, index)) {
      need(arguments[index],
           fmt::format("{} needs a value for {}", node.text, signature->parameter(index)));
    }
    calculations(arguments[index]);
  }
  bind(node);
}

// As in .findall(Term, Query, List): the query runs first, and only the result is bound after.
void Flow::gathering(const Node& node, std::size_t query) {
  const std::vector<Node>& arguments = node.children;
  if (node.text == ".eval") return bind(node);
  apart([&] {
    formula(arguments[query]);
    if (query == 0) return;
    need(arguments[0], fmt::format("{} collects a value", node.text));
    calculations(arguments[0]);
  });
  if (query + 1 < arguments.size()) bind(arguments.back());
}

}  // namespace conatus::engine::check
