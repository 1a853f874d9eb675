// The service behind the actions of `space`, `grid`, `plane`, `network` and `ticks`. Once every
// agent waits, it carries out all that they have asked for, and then goes on to the next phase.
#pragma once

#include "stdlib/space/frames.h"
#include "stdlib/space/ticks.h"
#include "stdlib/space/watches.h"

namespace conatus::space {

class Model final : public Service {
 public:
  explicit Model(ServiceHost& host) : host_(&host) {}

  [[nodiscard]] Spaces& spaces() { return spaces_; }
  [[nodiscard]] Watches& watches() { return watches_; }
  [[nodiscard]] Ticks& ticks() { return ticks_; }
  // For a serial action that adds a space or a layer.
  [[nodiscard]] Spaces& spaces_to_extend() {
    frames_.start_afresh();
    return spaces_;
  }

  [[nodiscard]] Slot slot_of(const Context& caller) const {
    return spaces_.members.slot_of(caller.agent_number());
  }
  [[nodiscard]] Slot slot_named(View agent) const {
    return space::slot_named(agent, spaces_, *host_);
  }
  [[nodiscard]] bool has_agent(std::string_view name) const {
    return host_->find_agent(name).has_value();
  }
  [[nodiscard]] View name_of(Slot slot, Builder& make) const {
    return make.structure(host_->name_of(spaces_.members.agent_at(slot)), {});
  }
  // Counts the steps that it will take.
  [[nodiscard]] Selection select(const Context& caller, View whom) const;
  // In order, so that sums and lists do not depend on how the agents came there.
  [[nodiscard]] std::vector<Slot> selected(const Context& caller, const Selection& selection) const;

  void joined(std::uint64_t agent) override { spaces_.members.add(agent); }
  void left(std::uint64_t agent) override;
  void woken(const Value& /*token*/) override { ticks_.begin_tick(*host_); }
  bool settled() override;
  void archive(Archive& state) override;

 private:
  void commit();
  void signal(const std::vector<Slot>& slots, const Value& event);

  ServiceHost* host_;
  Spaces spaces_;
  Watches watches_;
  Ticks ticks_;
  Frames frames_;
  Changes changes_;
  std::uint64_t commits_ = 0;
};

using ModelHandle = ServiceHandle<Model>;

void install_queries(Library& library, ModelHandle model);
void install_grid(Library& library, ModelHandle model);
void install_layers(Library& library, ModelHandle model);
void install_plane(Library& library, ModelHandle model);
void install_network(Library& library, ModelHandle model);
void install_ticks(Library& library, ModelHandle model);

// Makes an action of a function whose first parameter is the Model.
template <typename Result, typename... Parameters>
[[nodiscard]] auto with(ModelHandle model, Result (*function)(Model&, Parameters...)) {
  return [model, function](Parameters... arguments) -> Result {
    return function(*model, std::forward<Parameters>(arguments)...);
  };
}

}  // namespace conatus::space
