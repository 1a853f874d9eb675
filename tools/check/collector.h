// Walks one clause for its uses. A copy with other settings walks each part that differs.
#pragma once

#include <optional>

#include "tools/check/model.h"
#include "tools/check/parameters.h"

namespace conatus::engine::check {

class Collector {
 public:
  Collector(Model& model, Script& script, syntax::Span origin)
      : model_(&model), script_(&script), origin_(origin) {}

  // NOLINTNEXTLINE(modernize-use-nodiscard): the use is recorded either way.
  Use* add(Role role, const Node& literal) const;
  void plan(const Node& node) const;
  void rule(const Node& node) const;
  void belief(const Node& node) const;

 private:
  // uses.cpp
  [[nodiscard]] Collector under(Role role, const Node& clause) const;
  [[nodiscard]] Collector optional() const;
  [[nodiscard]] Collector quoted() const;
  // NOLINTNEXTLINE(modernize-use-nodiscard): as for add().
  Use* note(Role role, const Node& literal, Position position = Position::body) const;
  void unknown_code(const Node& variable) const;
  void annotations(const Node& literal) const;
  void term(const Node& node, Position position = Position::argument) const;
  void condition(const Node& node, Position position = Position::condition) const;
  void note_name_building(const Node& node) const;
  void body(const Node& node) const;
  void step(std::string_view prefix, const Node& formula) const;
  void control(const Node& statement) const;

  // call_uses.cpp
  using Parse = std::optional<Node> (*)(std::string_view text, std::string& problem);
  template <typename Walk>
  void parsed(const Node& text, Parse parse, const Walk& walk) const;
  void event(const Node& node, bool is_raised) const;
  void plans(const Node& node) const;
  void call(Role role, const Node& node, Position position) const;
  [[nodiscard]] bool first_argument(std::string_view action, const Node& node) const;
  void argument(Takes wanted, const Node& node, std::string_view action) const;
  [[nodiscard]] std::size_t message(const Node& call, bool has_receivers) const;
  [[nodiscard]] std::vector<const Node*> receivers_in(const Node& node) const;
  void deliver(Use& use, const std::vector<const Node*>& receivers) const;

  Model* model_;
  Script* script_;
  syntax::Span origin_;
  const Use* owner_ = nullptr;
  bool is_optional_ = false;
  bool is_quoted_ = false;
};

}  // namespace conatus::engine::check
