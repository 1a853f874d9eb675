#include "stdlib/space/ticks.h"

#include <algorithm>

namespace conatus::space {

void Ticks::start(double count, std::vector<Value> phases, double period, double now) {
  if (next_ != Step::unstarted) throw Error("the ticks have been started already");
  next_ = Step::setup;
  count_ = count;
  phases_ = std::move(phases);
  next_phase_ = phases_.size();
  period_ = period;
  started_at_ = now;
}

void Ticks::stop() {
  if (next_ == Step::unstarted) throw Error("there are no ticks; ticks.start begins them");
  count_ = number_;
}

bool Ticks::advance(ServiceHost& host) {
  if (next_ == Step::setup) {
    host.signal_all(Atom{"setup"});
    next_ = Step::phases;
  } else if (next_ == Step::phases && next_phase_ < phases_.size()) {
    host.signal_all(literal("phase", phases_[next_phase_++]));
  } else if (next_ == Step::phases) {
    host.signal_all(literal("after_tick", number_));
    next_ = Step::next_tick;
  } else if ((next_ == Step::next_tick || next_ == Step::timer) && number_ >= count_) {
    host.signal_all(Atom{"finish"});
    next_ = Step::finished;
  } else {
    if (next_ != Step::next_tick) return false;
    const double due = started_at_ + ((number_ + 1) * period_);
    host.wake_after(std::max(0.0, due - host.world().now()), Atom{"tick"});
    next_ = Step::timer;
  }
  return true;
}

void Ticks::begin_tick(ServiceHost& host) {
  if (next_ != Step::timer || number_ >= count_) return;
  host.signal_all(literal("tick", ++number_));
  next_ = Step::phases;
  next_phase_ = 0;
}

void Ticks::archive(Archive& state) {
  state(next_, number_, count_, phases_, next_phase_, period_, started_at_);
  state.require(next_ <= Step::finished && period_ >= 0);
}

}  // namespace conatus::space
