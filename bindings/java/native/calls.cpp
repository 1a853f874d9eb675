#include "bindings/java/native/calls.h"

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

// ActionCall.java lists the replies.
bool take_reply(Bridge& bridge, const Value& reply, binding::Call& call) {
  if (reply.is("no", 0)) return false;
  if (reply.is("failed", 2)) {
    call.fail(reply[0].text(), reply[1].items());
    return true;
  }
  if (reply.is("suspended", 2)) {
    bridge.keep(reply[0].number(), call.suspend(reply[1]));
    return true;
  }
  if (reply.is("answer", 3)) {
    call.on_backtrack([&bridge, search = reply[2]](binding::Call& again) {
      return take_reply(bridge, bridge.call(literal("next", search)), again);
    });
  }
  return call.unify(reply[0], reply[1]);
}

}  // namespace

bool execute(Bridge& bridge, const std::string& class_name, binding::Call& call) {
  return take_reply(bridge, send_call(bridge, "execute", class_name, call), call);
}

double evaluate(Bridge& bridge, const std::string& class_name, binding::Call& call) {
  return send_call(bridge, "evaluate", class_name, call).number();
}

}  // namespace conatus::java
