#include "stdlib/social/social.h"

#include <algorithm>

#include "stdlib/social/weighing.h"
#include "stdlib/venue/venue.h"
#include "stdlib/world/space.h"

namespace conatus::social {
namespace {

using world::Actor;
using world::Order;
using world::Resource;
using world::Scene;

bool is_use(View task) { return task.is("use", 2); }
bool is_give(View task) { return task.is("give", 2); }
bool is_attend(View task) { return task.is("attend", 1); }
bool is_work(View task) { return task.is("work", 2); }

// One bidder, and the call that it is answering. Tasks that are not the Task library's get no bid.
class Bidding {
 public:
  Bidding(const Context& caller, View call, View status)
      : scene_(&world::Venue::scene_of(caller)),
        bidder_(&scene_->actor_named(caller.agent())),
        auctioneer_(&scene_->actor(checked(call, "call", "call(Auctioneer, Task, Next)")[0])),
        task_(call[1]),
        next_(call[2]),
        doing_(checked(status, "status", "status(Task, Trip, Agenda)")[0]),
        trip_(status[1].number()),
        agenda_(status[2].number()) {}

  [[nodiscard]] double performance(bool is_as_printed) const {
    if (is_work(task_)) return fitness_for_step();
    return performs_well(is_as_printed) ? 1 : 0;
  }

  [[nodiscard]] bool performs_well(bool is_as_printed) const {
    const bool is_own = bidder_ == auctioneer_;
    if (is_use(task_)) {
      const Resource& resource = resource_of(task_);
      return resource.user == nullptr ? is_own
                                      : resource.user == bidder_ && resource.free_slots() > 0;
    }
    if (!is_give(task_)) return false;
    if (is_own && is_idle() && agenda_ == 0) return true;
    return is_give(doing_) && (trip_ < bidder_->body->amount("hands")) != is_as_printed;
  }

  // The bidder does the task, and meets the auctioneer at its next one.
  [[nodiscard]] bool would_meet_by_doing() const {
    if (is_work(task_))
      return is_friend() && is_near(site_of_step(*bidder_), scene_->position(*auctioneer_->body));
    if (!has_site(task_) || !has_site(next_) || !is_friend() || !is_near(site(task_), site(next_)))
      return false;
    const world::Thing& body = *auctioneer_->body;
    return walk_time(body, is_use(next_) ? next_[1] : next_[0][1]) + time_at_site(next_, body) >
           time_remaining();
  }

  // The auctioneer does the task, and meets the bidder at its present one.
  [[nodiscard]] bool would_meet_by_staying() const {
    if (is_work(task_))
      return is_friend() && is_near(site_of_step(*auctioneer_), scene_->position(*bidder_->body));
    if (is_idle() || !has_site(task_) || !is_friend()) return false;
    const std::unique_ptr<world::Activity>& activity = bidder_->activity;
    return is_near(site(task_), activity && !activity->route.empty() ? activity->route.back()
                                                                     : bidder_->body->position);
  }

 private:
  static View checked(View term, std::string_view name, const char* form) {
    if (!term.is(name, 3))
      throw Error(std::string("expected ") + form + ", but got " + term.to_string());
    return term;
  }

  static bool has_site(View task) { return is_use(task) || is_give(task) || is_attend(task); }

  [[nodiscard]] bool is_idle() const { return doing_.is("none", 0); }
  [[nodiscard]] bool is_friend() const {
    return scene_->network.holds("friend", bidder_->name(), auctioneer_->name());
  }
  [[nodiscard]] bool is_near(Point one, Point other) const {
    return world::is_close(*scene_, one, other, scene_->settings.near);
  }

  [[nodiscard]] double walk_time(const world::Thing& body, View target) const {
    return world::route_length(*scene_, scene_->position(body),
                               world::destination_of(*scene_, scene_->thing(target))) /
           body.amount("speed");
  }

  // The task is work(Step, Site).
  [[nodiscard]] Point site_of_step(const Actor& worker) const {
    return scene_->position(task_[1].is("here", 0) ? *worker.body : scene_->thing(task_[1]));
  }

  // One skill more counts as much as that long a walk, so those with many are kept for rarer work.
  [[nodiscard]] double fitness_for_step() const {
    constexpr double seconds_per_skill = 10;
    const double walk = task_[1].is("here", 0) ? 0 : walk_time(*bidder_->body, task_[1]);
    return 1 / (1 + static_cast<double>(bidder_->skills().size()) + (walk / seconds_per_skill));
  }

  [[nodiscard]] const Resource& resource_of(View task) const {
    const Resource* resource = scene_->thing(task[1]).resource;
    if (resource == nullptr) throw Error(task[1].to_string() + " is not a resource");
    return *resource;
  }

  // The resource, or the client of order(Number, Client, Product).
  [[nodiscard]] Point site(View task) const {
    return scene_->position(is_use(task) ? task[1] : task[0][1]);
  }

  [[nodiscard]] double time_at_site(View task, const world::Thing& worker) const {
    if (is_use(task)) return resource_of(task).thing->amount("use_time");
    return worker.amount(is_give(task) ? "give_time" : "attend_time");
  }

  [[nodiscard]] double time_remaining() const {
    const double left = scene_->time_left(*bidder_);
    const double walk = bidder_->is_walking() ? left : 0;
    if (is_use(doing_)) return walk + time_at_resource(resource_of(doing_));
    if (is_give(doing_)) return walk + (trip_ * bidder_->body->amount("give_time"));
    if (!is_attend(doing_) || !bidder_->is_walking()) return left;
    const world::Thing* product = scene_->find(doing_[0]);
    const bool is_untaken = product != nullptr && product->order != nullptr &&
                            product->order->stage == Order::Stage::placed;
    return walk + (is_untaken ? bidder_->body->amount("attend_time") : 0);
  }

  [[nodiscard]] double time_at_resource(const Resource& resource) const {
    const double use_time = resource.thing->amount("use_time");
    if (resource.user != bidder_) {
      const auto ahead = std::ranges::find(resource.queue, bidder_, &Resource::Queuer::actor) -
                         resource.queue.begin();
      return use_time * static_cast<double>(1 + ahead + (resource.user != nullptr ? 1 : 0));
    }
    double longest = 0;
    for (const Order* slot : resource.slots)
      longest =
          std::max(longest, slot->stage == Order::Stage::running ? slot->ready_at - scene_->now()
                                                                 : use_time);
    return longest;
  }

  const Scene* scene_;
  const Actor* bidder_;
  const Actor* auctioneer_;
  View task_;
  View next_;
  View doing_;
  double trip_;
  double agenda_;
};

double utility(bool is_met) { return is_met ? 1 : 0; }

double regulate(double sociability, double animation, double own_share, double friends_share) {
  const double push = std::clamp(animation - 1, -0.5, 0.5) + (2 * (friends_share - own_share));
  return std::clamp(sociability + (0.5 * push), 0.0, 1.0);
}

}  // namespace

void install(Library& library) {
  library.action(
      "social.performance(+Call, +Status, +AsPrinted, ?Utility)",
      [](const Context& caller, View call, View status, bool is_as_printed) {
        return Bidding(caller, call, status).performance(is_as_printed);
      },
      R"(
      Works out this agent's performance bid in an auction. Utility is 1 if it can do the task at
      little cost, and otherwise 0.
      - Call is `call(Auctioneer, Task, NextTask)`.
      - Status says what this agent is doing, as `status(Task, TripSize, AgendaSize)`.
      - A task is `attend(Order)`, `use(Order, Resource)`, `give(Order, Resource)` or `none`.
      - A task may also be `work(Step, Site)`. Utility is then 1 / (1 + Skills + Walk / 10), where
        Skills is how many skills this agent has, and Walk is its walk to the site in seconds.
      - If AsPrinted is `true`, a `give` uses the equation as the paper prints it. If it is `false`,
        it uses the corrected one.
      > Call = call(bob, use(order(1, ann, coffee), machine), none);
      > social.performance(Call, status(none, 0, 0), false, Utility); .print(Utility)
      1)",
      Touches::reads);
  library.action(
      "social.internal(+Call, +Status, ?Utility)",
      [](const Context& caller, View call, View status) {
        return utility(Bidding(caller, call, status).would_meet_by_doing());
      },
      R"(
      Works out this agent's internal bid in an auction. Utility is 1 if the auctioneer is its
      friend, and the two would meet if this agent did the task. Otherwise it is 0.
      - Call and Status are as for social.performance.
      > Task = use(order(1, ann, coffee), machine);
      > social.internal(call(ann, Task, Task), status(none, 0, 0), Utility); .print(Utility)
      1)",
      Touches::reads);
  library.action(
      "social.external(+Call, +Status, ?Utility)",
      [](const Context& caller, View call, View status) {
        return utility(Bidding(caller, call, status).would_meet_by_staying());
      },
      R"(
      Works out this agent's external bid in an auction. Utility is 1 if the auctioneer is its
      friend, and the two would meet if the auctioneer kept the task. Otherwise it is 0.
      - Call and Status are as for social.performance.
      > Task = use(order(1, ann, coffee), machine);
      > social.external(call(ann, Task, none), status(Task, 0, 0), Utility); .print(Utility)
      1)",
      Touches::reads);
  install_weighing(library);
  library.function("social.regulated(+Sociability, +Animation, +ChatShare, +FriendsChatShare)",
                   regulate, R"(
      A worker's next Sociability. It rises if the team is working fast, so that Animation is above
      1. It also rises if the worker's friends chat more than the worker does.
      > .print(social.regulated(0.5, 1.5, 0.2, 0.2))
      0.75)");
}

}  // namespace conatus::social
