#include "runtime/interface/parameter_changes.h"

#include <fmt/format.h>

namespace conatus::engine {

Term change_of(const std::string& name, Term value) {
  return make_structure(Term::atom("parameter_changed"), Term::atom(name), std::move(value));
}

bool awaits_change(Agent& agent, const std::string& name) {
  const Term change = change_of(name, Term::variable());
  const Sequence* plans = agent.plans().named(TriggerKind::belief_added, Key(change));
  if (plans == nullptr) return false;
  for (Cursor cursor(*plans); !cursor.done(); cursor.advance()) {
    const Term& wanted = plan_of(cursor.entry().payload).arguments[0];
    if (wanted.is_slot() || wanted.is(change[1])) return true;
  }
  return false;
}

void announce_change(NativeHost& host, const std::string& name) {
  Scheduler& scheduler = host.system().scheduler();
  scheduler.note_shared_change();
  for (Agent& agent : host.system().population().agents()) {
    if (!awaits_change(agent, name)) continue;
    const Term change = change_of(name, host.translator().term(host.parameters().get(name)));
    scheduler.visit(agent, [&] { events::signal(agent, change); });
  }
}

void report_unread_changes(NativeHost& host) {
  for (const std::string& name : host.parameters().unread()) {
    host.observer().reported(syntax::warning(
        {},
        fmt::format(
            "nothing read the parameter {} after the snapshot, so its new value did nothing", name),
        fmt::format("read it where it is used, or add a plan for +parameter_changed({}, Value)",
                    name)));
  }
}

}  // namespace conatus::engine
