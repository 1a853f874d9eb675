#include "bindings/java/native/calls.h"

#include <span>

namespace conatus::java {
namespace {

Value send_call(Bridge& bridge, std::string_view message, const std::string& name,
                binding::Call& call) {
  Writer writer(&bridge);
  writer.structure(message, 4 + call.size()).string(name).string(call.agent());
  writer.number(static_cast<double>(call.intention())).number(call.is_in_body() ? 1 : 0);
  for (std::size_t index = 0; index < call.size(); ++index) writer.term(call.argument(index));
  return bridge.call(writer);
}

bool take_reply(Bridge& bridge, const Value& reply, binding::Call& call);

bool take_answer(Bridge& bridge, const Value& reply, std::size_t index, binding::Call& call) {
  const std::span<const Value> terms = std::span(reply.items()).subspan(2);
  const auto count = static_cast<std::size_t>(reply[0].number());
  const bool may_have_more = reply[1].kind() == Value::Kind::object;
  if (index == count)
    return may_have_more && take_reply(bridge, bridge.call(literal("next", reply[1])), call);
  if (index + 1 < count || may_have_more) {
    call.on_backtrack([&bridge, reply, index](binding::Call& again) {
      return take_answer(bridge, reply, index + 1, again);
    });
  }
  const std::size_t width = terms.size() / (count + 1);
  for (std::size_t variable = 0; variable < width; ++variable) {
    if (!call.unify(terms[variable], terms[((index + 1) * width) + variable])) return false;
  }
  return true;
}

// ActionCall.java lists the replies.
bool take_reply(Bridge& bridge, const Value& reply, binding::Call& call) {
  if (reply.is("failed", 2)) {
    call.fail(reply[0].text(), reply[1].items());
    return true;
  }
  if (reply.is("suspended", 2)) {
    bridge.keep(reply[0].number(), call.suspend(reply[1]));
    return true;
  }
  return take_answer(bridge, reply, 0, call);
}

}  // namespace

bool execute(Bridge& bridge, const std::string& class_name, binding::Call& call) {
  return take_reply(bridge, send_call(bridge, "execute", class_name, call), call);
}

double evaluate(Bridge& bridge, const std::string& class_name, binding::Call& call) {
  return send_call(bridge, "evaluate", class_name, call).number();
}

}  // namespace conatus::java
