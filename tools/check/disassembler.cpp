#include "tools/check/disassembler.h"

#include <fmt/format.h>

#include <array>

#include "runtime/syntax/diagnostic.h"
#include "runtime/term/print.h"

namespace conatus::engine::check {
namespace {

constexpr auto opcode_names = std::to_array<std::string_view>({
#define CONATUS_NAME(name) #name,
    CONATUS_INSTRUCTIONS(CONATUS_NAME)
#undef CONATUS_NAME
});

// A slot that the compiler made has only its number.
std::string operand_text(const Term& operand) {
  const bool is_unnamed = operand.is_slot() && operand.slot_name() == 0 && !operand.is_lone_slot();
  return is_unnamed ? fmt::format("#{}", operand.slot_index()) : abridged(operand);
}

std::string operands_of(const Instruction& instruction) {
  std::string left = instruction.left.is_empty() ? "" : operand_text(instruction.left);
  switch (instruction.opcode) {
    case Opcode::step:
      return instruction.site->span.file == nullptr
                 ? ""
                 : fmt::format(
                       "line {}",
                       instruction.site->span.file->position(instruction.site->span.begin).line);
    case Opcode::match:
      return fmt::format("#{}, {}", instruction.slot, left);
    case Opcode::compare:
      return fmt::format("{} {} {}", left, spelling(static_cast<Connective>(instruction.detail)),
                         operand_text(instruction.right));
    case Opcode::achieve:
    case Opcode::change:
      return fmt::format("{}{}", spelling(step_of(instruction).prefix), left);
    case Opcode::collect:
    case Opcode::deliver:
      return left;
    default:
      return instruction.right.is_empty() ? left : left + ", " + operand_text(instruction.right);
  }
}

std::string listing(const Code& code, const std::string& heading) {
  std::string text = fmt::format("{}  at {}, {} slot{}\n", heading, syntax::describe(code.span),
                                 code.slot_count, code.slot_count == 1 ? "" : "s");
  for (std::int32_t place = 0; const Instruction& instruction : code.instructions) {
    std::string operands = operands_of(instruction);
    if (instruction.offset != 0 && instruction.opcode != Opcode::step)
      operands += fmt::format("{}-> {}", operands.empty() ? "" : " ", place + instruction.offset);
    const std::string_view name = opcode_names.at(static_cast<std::size_t>(instruction.opcode));
    text += operands.empty() ? fmt::format("{:5}  {}\n", place, name)
                             : fmt::format("{:5}  {:<9} {}\n", place, name, operands);
    ++place;
  }
  return text;
}

}  // namespace

std::string disassemble(const Rule& rule) {
  return listing(rule, abridged(rule.source.has_form(Form::rule) ? rule.source[0] : rule.source));
}

std::string disassemble(const Plan& plan) {
  std::string text = listing(plan, abridged(plan.source[trigger_part]));
  for (const std::unique_ptr<Plan>& inner : plan.sub_plans) text += disassemble(*inner);
  return text;
}

}  // namespace conatus::engine::check
