#include "stdlib/jobs/timetable.h"

#include <algorithm>

#include "stdlib/world/scene_archive.h"

namespace conatus::world {
namespace {

// The clock counts whole nanoseconds.
constexpr double moment = 1e-8;

const std::vector<Value>& shifts_of(const Actor& actor) {
  return actor.body->property("shift")->items();
}

}  // namespace

Arrivals::Arrivals(const Rules& rules, const JobBoard& board, Jobs& jobs)
    : Rules(rules), board_(&board), jobs_(&jobs) {
  events_->declare("job_arrives", this, &Arrivals::on_arrival);
}

void Arrivals::start(const data::RandomStream& random) {
  // By its job and not its place in the file, so that adding one leaves the others as they were.
  std::map<std::string, std::size_t> counts;
  for (const ArrivalPlan& plan : board_->arrivals) {
    const data::RandomStream own = random.branch(plan.job->name).branch(++counts[plan.job->name]);
    Source& source = sources_.emplace_back(
        Source{&plan, own.branch("gaps"), own.branch("clients"), own.branch("jobs")});
    source.next = plan.start ? *plan.start : plan.gap.draw(source.gaps);
    ++running_;
    await(sources_.size() - 1);
  }
}

void Arrivals::await(std::size_t index) {
  Source& source = sources_[index];
  if (!source.has_more()) {
    source.is_over = true;
    --running_;
    return;
  }
  after(std::max(0.0, in_steps(source.next) - scene_->now()), literal("job_arrives", index));
}

// job_arrives(Source), by its place among them.
void Arrivals::on_arrival(const Value& event) {
  const auto index = static_cast<std::size_t>(event[0].number());
  Source& source = sources_.at(index);
  const ArrivalPlan& plan = *source.plan;
  const double time = in_steps(source.next);
  while (source.has_more() && in_steps(source.next) == time) {
    Thing* client = draw_client(source);
    const data::RandomStream random = source.jobs.branch(++source.count);
    // All its possible clients have been removed.
    if (client != nullptr || !plan.job->needs_client()) jobs_->post({plan.job, client}, random);
    source.next += plan.gap.draw(source.gaps);
  }
  await(index);
}

Thing* Arrivals::draw_client(Source& source) const {
  const Site& client = source.plan->client;
  if (client.kind != Site::Kind::any_of_class) return scene_->named(client.name);
  const std::vector<Thing*>& all = scene_->instances(client.name);
  return all.empty() ? nullptr : all[source.clients.draw_index(all.size())];
}

Shifts::Shifts(const Rules& rules, Places& places, Claims& claims)
    : Rules(rules), places_(&places), claims_(&claims) {
  events_->declare("shift_changes", this, &Shifts::on_change);
}

bool Shifts::follow(Actor& actor) {
  if (scene_->version == 1 || shifts_of(actor).empty()) return false;
  if (posts_.emplace(actor.body->number, actor.body->position).second) await_change(actor);
  update(actor);
  return true;
}

void Shifts::await_change(const Actor& actor) {
  for (const Value& shift : shifts_of(actor)) {
    for (const Value& time : shift.items()) {
      if (time.number() <= scene_->now() + moment) continue;
      return after(time.number() - scene_->now(), literal("shift_changes", actor.term()));
    }
  }
}

// shift_changes(Actor)
void Shifts::on_change(const Value& event) {
  Actor& actor = scene_->actor(event[0]);
  update(actor);
  await_change(actor);
}

void Shifts::update(Actor& actor) {
  const double now = scene_->now() + moment;
  actor.is_off_shift = std::ranges::none_of(shifts_of(actor), [&](const Value& shift) {
    return shift[0].number() <= now && now < shift[1].number();
  });
  if (!actor.has_agent) return;
  if (!actor.is_off_shift) {
    if (!actor.is_present) places_->bring_in(actor, posts_.at(actor.body->number));
    senses_->hide_from(actor.name(), "off_shift");
  } else if (actor.is_present) {
    leaving_.push_back(&actor);
  } else {
    senses_->show_to(actor.name(), "off_shift", Atom{"off_shift"});
  }
}

void Shifts::send_home() {
  std::erase_if(leaving_, [&](Actor* actor) {
    if (!actor->is_off_shift) return true;
    if (actor->assignment != nullptr || actor->activity || actor->resource != nullptr ||
        actor->chat_partner != nullptr)
      return false;
    senses_->show_to(actor->name(), "off_shift", Atom{"off_shift"});
    claims_->refuse(*actor, literal("absent", actor->term()));
    if (actor->is_present) places_->take_out(*actor);
    return true;
  });
}

void Arrivals::archive(SceneArchive& state) {
  for (Source& source : sources_) {
    state(source.gaps, source.clients, source.jobs, source.next, source.count, source.is_over);
    if (source.is_over && source.has_more()) {
      throw Error("the arrivals of " + source.plan->job->name +
                  " had ended, and a restored run cannot start them again");
    }
  }
  running_ = static_cast<std::size_t>(std::ranges::count(sources_, false, &Source::is_over));
}

void Shifts::archive(SceneArchive& state) { state(posts_, leaving_); }

}  // namespace conatus::world
