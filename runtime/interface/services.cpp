#include "runtime/interface/services.h"

#include <fmt/format.h>

#include "runtime/agent/waiting.h"
#include "runtime/interface/exceptions.h"
#include "runtime/interface/native_host.h"

namespace conatus::engine {
namespace {

// A timer's token is this, with the service's name and its own token.
constexpr const char* service_timer = "conatus_service";

// Raises one event in any number of agents, and is quick to pass those that do not want it.
class Signaller {
 public:
  Signaller(NativeHost& host, const Value& event)
      : scheduler_(&host.system().scheduler()), event_(host.translator().literal(event)) {}

  [[gnu::always_inline]] void signal(Member& member) {
    Agent* agent = as_local(&member);
    if (agent == nullptr) return raise(member);
    if (agent->extras() != nullptr && agent->extras()->waits.is_watching()) end_waits(*agent);
    if (stamp_ != agent->plans().stamp()) look_at(agent->plans());
    if (has_plans_) raise(member);
  }

 private:
  void look_at(const PlanLibrary& plans) {
    stamp_ = plans.stamp();
    has_plans_ = plans.may_have_plans(TriggerKind::belief_added, Key(event_));
  }

  void raise(Member& member) const {
    Agent* agent = as_local(&member);
    // A visit starts a new agent, whose own goals come first.
    if (agent != nullptr && !agent->turns().has_started) scheduler_->visit(*agent, [] {});
    scheduler_->transport().signal(member, own_copy());
    scheduler_->wake(member);
  }

  [[nodiscard]] Term own_copy() const {
    return event_.is_atom() ? event_ : renamed(detached(event_));
  }

  void end_waits(Agent& agent) const {
    if (agent.extras()->waits.concerned_by(TriggerKind::belief_added, event_).empty()) return;
    scheduler_->visit(agent,
                      [&] { waiting::notice(agent, TriggerKind::belief_added, own_copy(), {}); });
  }

  Scheduler* scheduler_;
  Term event_;
  const PlanLibrary* stamp_ = nullptr;  // Of the last agent's plans.
  bool has_plans_ = false;
};

}  // namespace

class Services::Slot final : public detail::ServiceSlot, public ServiceHost {
 public:
  Slot(Services& all, std::string name, Create create)
      : all_(&all), name_(std::move(name)), create_(create) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  // Null until it has started.
  [[nodiscard]] Service* service() const { return started_; }
  void close() {
    started_ = nullptr;
    service_.reset();
  }

  [[nodiscard]] World& world() override { return all_->host_->environment_host(); }
  [[nodiscard]] std::uint64_t seed() const override { return system().options().seed; }

  [[nodiscard]] std::string_view name_of(std::uint64_t agent) const override {
    const Member* found = all_->find(agent);
    return found != nullptr ? found->name().text() : std::string_view();
  }

  [[nodiscard]] std::optional<std::uint64_t> find_agent(std::string_view name) const override {
    const Member* found = system().find_member(Term::atom(name));
    return found != nullptr ? std::optional(found->number) : std::nullopt;
  }

  void wake_after(double milliseconds, Value token) override {
    world().wake_after(milliseconds, literal(service_timer, name_, std::move(token)));
  }

  void signal(std::span<const std::uint64_t> agents, const Value& event) override {
    Signaller signaller(*all_->host_, event);
    for (const std::uint64_t agent : agents) {
      if (Member* found = all_->find(agent)) signaller.signal(*found);
    }
  }

  void signal_all(const Value& event) override {
    Signaller signaller(*all_->host_, event);
    for (const auto& [number, agent] : all_->agents_) {
      if (agent != nullptr) signaller.signal(*agent);
    }
  }

 private:
  // No agent comes or goes during a round, so any thread may look at them.
  Service& start() override {
    if (all_->host_->remote_calls() != nullptr)
      throw Error(fmt::format("it is declared local, but uses {}, which is on rank 0", name_));
    const std::scoped_lock lock(all_->starting_);
    if (started_ != nullptr) return *started_;
    if (!std::exchange(all_->has_started_, true)) {
      for (Member& agent : system().population().members())
        all_->agents_.emplace_back(agent.number, &agent);
    }
    service_ = create_(*this);
    for (const Member& agent : system().population().members()) service_->joined(agent.number);
    started_ = service_.get();
    return *service_;
  }

  [[nodiscard]] System& system() const { return all_->host_->system(); }

  Services* all_;
  std::string name_;
  Create create_;
  std::unique_ptr<Service> service_;
};

Services::Services(NativeHost& host) : host_(&host) {}

Services::~Services() = default;

detail::ServiceSlot& Services::add(std::string name, Create create) {
  if (std::ranges::any_of(slots_, [&](const auto& slot) { return slot->name() == name; }))
    throw Error("there is already a service named " + name);
  return *slots_.emplace_back(std::make_unique<Slot>(*this, std::move(name), create));
}

bool Services::until_true(absl::FunctionRef<bool(Slot&, Service&)> work) {
  for (const std::unique_ptr<Slot>& slot : slots_) {
    try {
      if (slot->service() != nullptr && work(*slot, *slot->service())) return true;
    } catch (...) {
      host_->end_with(message_of_current_exception());
      return true;
    }
  }
  return false;
}

void Services::joined(Member& agent) {
  agents_.emplace_back(agent.number, &agent);
  until_true([&](Slot& /*slot*/, Service& service) {
    service.joined(agent.number);
    return false;
  });
}

void Services::left(const Member& agent) {
  until_true([&](Slot& /*slot*/, Service& service) {
    service.left(agent.number);
    return false;
  });
  agents_.at(place_of(agent.number)).second = nullptr;
  if (2 * ++gone_ < agents_.size()) return;
  std::erase_if(agents_, [](const auto& each) { return each.second == nullptr; });
  gone_ = 0;
}

std::size_t Services::place_of(std::uint64_t agent) const {
  if (agent - 1 < agents_.size() && agents_[agent - 1].first == agent) return agent - 1;
  const auto found =
      std::ranges::lower_bound(agents_, agent, {}, &decltype(agents_)::value_type::first);
  const bool is_found = found != agents_.end() && found->first == agent;
  return is_found ? static_cast<std::size_t>(found - agents_.begin()) : agents_.size();
}

Member* Services::find(std::uint64_t agent) const {
  const std::size_t place = place_of(agent);
  return place < agents_.size() ? agents_[place].second : nullptr;
}

bool Services::wake(const Value& token) {
  return token.is(service_timer, 2) && until_true([&](Slot& slot, Service& service) {
           if (token[0] != slot.name()) return false;
           service.woken(token[1]);
           return true;
         });
}

bool Services::settle() {
  if (!has_started_ ||
      !until_true([](Slot& /*slot*/, Service& service) { return service.settled(); }))
    return false;
  host_->system().clock().announce();  // So that conditions on shared state are tested again.
  return true;
}

void Services::close() {
  for (const std::unique_ptr<Slot>& slot : slots_) slot->close();
  agents_.clear();
  gone_ = 0;
  has_started_ = false;
}

std::vector<std::string> Services::names_of_started() const {
  std::vector<std::string> names;
  for (const std::unique_ptr<Slot>& slot : slots_) {
    if (slot->service() != nullptr) names.push_back(slot->name());
  }
  return names;
}

Service& Services::named(const std::string& name) {
  const auto found = std::ranges::find(slots_, name, &Slot::name);
  if (found == slots_.end()) throw Error("no library here declares it");
  return (*found)->get();
}

}  // namespace conatus::engine

conatus::detail::ServiceSlot& conatus::detail::add_service(
    Library& library, std::string name, std::unique_ptr<Service> (*create)(ServiceHost&)) {
  return library.host()->services().add(std::move(name), create);
}
