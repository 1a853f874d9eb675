// An agent's intentions, and the frames, events and failures that point to one another.
#pragma once

#include "embed/snapshot/codes.h"

namespace conatus::engine {

template <>
struct Layout<Intentions> {
 public:
  Layout(snapshot::Stream& state, snapshot::Sources& sources, snapshot::Codes& codes)
      : state_(&state), sources_(&sources), codes_(&codes) {}

  // Before any of the rest, for each agent.
  void intentions(Agent& agent);
  void end_agent();

  [[nodiscard]] snapshot::Stream& state() const { return *state_; }
  [[nodiscard]] snapshot::Codes& codes() const { return *codes_; }
  [[nodiscard]] const std::vector<Intention*>& all() const { return intentions_.items(); }
  void intention(Intention*& intention) { intentions_.refer(*state_, intention); }
  void chain(Chain<Intention>& chain);
  void frame(FrameReference& frame);
  // One that something else holds, and has saved already.
  void known_frame(Frame*& frame) { frames_.refer(*state_, frame); }
  void query(Query& query, Frame& frame);
  void event(Event& event);
  void message(Message& message);

 private:
  void intention_fields(Intention& intention);
  void wait(Intention& intention);
  void failure(std::unique_ptr<Failure>& failure);
  Frame* frame_fields(Frame* frame);
  void frame_flags(Frame& frame);
  void frame_extras(Frame& frame);

  snapshot::Stream* state_;
  snapshot::Sources* sources_;
  snapshot::Codes* codes_;
  Agent* agent_ = nullptr;
  snapshot::Numbering<Intention> intentions_;
  snapshot::Numbering<Frame> frames_;
  std::vector<FrameReference> made_;
};

namespace snapshot {
using IntentionGraph = Layout<Intentions>;
}  // namespace snapshot

}  // namespace conatus::engine
