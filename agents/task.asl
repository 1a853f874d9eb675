// The Task library: an agenda, and the tasks Attend, Use and Give, in the semantic layer.
// After Francisco Grimaldo, Miguel Lozano, Fernando Barber and Guillermo Vigueras, "Animating
// groups of Socially Intelligent Agents". docs/social.md lists its goals and hooks.
//
// A task is attend(Order), use(Order, Resource) or give(Order, Resource).
// An order is order(Number, Client, Product).
{begin namespace(task)}

site(attend(order(_, Client, _)), Client).
site(use(_, Resource), Resource).
site(give(order(_, Client, _), _), Client).

// Those of its team who are present, itself included.
colleagues(All) :- (team(Class) | .my_name(Me) & world.class(Me, Class))
                   & .findall(Colleague, world.instance(Class, Colleague), All).

status(status(Task, Trip, Agenda))
  :- (doing(Task) | not doing(_) & Task = none)
     & .count(task::trip(_, _), Trip) & .count(task::agenda(_), Agenda).

// The first answer is what the agent would choose now.
upcoming(Task) :- agenda(Task).
upcoming(attend(First)) :- world::waiting(_) & .min(Order, world::waiting(Order), First).
upcoming(none).

usual_resource(order(_, Client, Product), Nearest)
  :- .min(choice(Distance, Resource),
          world.supplier(Product, Resource) & Distance = world.distance(Client, Resource),
          choice(_, Nearest)).

// The client has gone, or somebody else has done it.
moot(stale(_)).
moot(absent(_)).
moot(taken(_)).

// The role has a plan for this trigger, and its context holds.
hooked(Trigger)
  :- .relevant_plan(Trigger, Plan) & Plan =.. [_, Trigger, Space::Context, _] & Space::Context.

+!enter(State) : state(State).
+!enter(State) <- -+state(State); conatus.trace(state(name(State))).

+!announce(Event) : hooked({+!task::on(Event)}) <- !on(Event).
+!announce(_).

+!inform(Agent, Goal) <- .send(Agent, achieve, task::Goal).
-!inform(_, _)[error(receiver_not_found)].

// Choose. Whatever else happens in this instant, such as an award, comes first.

+!choose(_) : not state(_) & .my_name(Me) & world.property(Me, perceives, Topics)
              & .member(Topic, [presence, orders]) & not .member(Topic, Topics)
   <- .concat("the Task library needs ", Me, " to perceive ", Topic, Message);
      .fail(error_msg(Message)).
+!choose(Task) <- !put_back; !enter(choose); world::settle; !take(Task).

// What a dropped intention left undone. An order that is not yet delegated is found by `take`.
@put_back[atomic]
+!put_back
   <- if (doing(use(Order, Resource))) { +<agenda(use(Order, Resource)) };
      for (trip(Carried, Shelf)) { -trip(Carried, Shelf); +<agenda(give(Carried, Shelf)) };
      -doing(_); -asking(_).

@take_head[atomic]
+!take(Task) : agenda(Task)
   <- -agenda(Task); +doing(Task);
      if (Task = give(Order, Resource)) { +trip(Order, Resource) }.
+!take(attend(Order)) : world::owns(Order, _) & not following(Order) <- +doing(attend(Order)).
+!take(Task) <- world::claim(_) ||| (.wait(task::agenda(_)); world::settle) ||| !idle; !take(Task).

+!idle <- .wait(not world::waiting(_)); !enter(idle); !announce(idle); .wait(false).

// Attend. An order whose owner died may have been taken already.

+!attend(Order) : world::owns(Order, placed) & Order = order(_, Client, _)
   <- !enter(attend); world::go(Client); world::attend(Order); !announce(taken(Order)).
+!attend(_).
-!attend(Order)[env_failure_reason(too_far(_))] <- !attend(Order).
-!attend(_)[env_failure_reason(Reason)] : moot(Reason).

// Ownership. It ends when the order is served, and until then no task of the order is lost.

+!delegate(Order)
   <- +following(Order); +asking(Order); !!follow(Order); .wait(not task::asking(Order)).

needs(Order, taken, use(Order, Resource))
  :- resource(Order, Resource) | usual_resource(Order, Resource).
needs(Order, shelved(Resource), give(Order, Resource)).

+!follow(Order) : world::owns(Order, Stage) & needs(Order, Stage, Task)
   <- -back(Order); !assign(Task, Winner);
      if (world::present(Winner)) { Worker = Winner } else { .my_name(Worker); !accept(Task) };
      !inform(Worker, go_ahead(Order)); -asking(Order);
      .wait(task::back(Order) | not world::present(Worker) | not world::owns(Order, _));
      !follow(Order).
+!follow(Order) : world::owns(Order, Stage)
   <- -asking(Order); .wait(not world::owns(Order, Stage)); !follow(Order).
+!follow(Order) <- -asking(Order); -back(Order); -following(Order).

+!assign(Task, Worker) : hooked({+!task::allocate(Task, _)}) <- !allocate(Task, Worker).
+!assign(Task, Me) <- .my_name(Me); !award(Task, Me).

+!award(Task, Worker) : .my_name(Worker) <- !accept(Task).
+!award(Task, Worker)
   <- if (Task = use(Order, _) & asking(Order)) { !enter(ask) }; !inform(Worker, accept(Task)).

@accept_kept_use[atomic]
+!accept(use(Order, Resource))[source(self)] <- +<agenda(use(Order, Resource)).
@accept_slot[atomic]
+!accept(use(Order, Resource))[source(Owner)] : world::tending(_, Resource)
   <- +unconfirmed(Order); !!share_resource(Order, Resource, Owner).
@accept_on_trip[atomic]
+!accept(give(Order, Resource)) : trip(_, _) & has_room <- +>trip(Order, Resource).
@accept_for_later[atomic]
+!accept(Task) <- +>agenda(Task).

+!go_ahead(Order) <- -unconfirmed(Order).

// A worker has done all that it can, and the owner looks at the order again.
+!hand_back(Order) : world.order(Order, _, Owner) & Owner \== none
   <- !inform(Owner, take_back(Order)).
+!hand_back(_).
+!take_back(Order) <- if (following(Order)) { +back(Order) }.

// Use

+!use(Order, Resource) : world.order(Order, taken, _)
   <- !enter(use); world::go(Resource); world::queue(Resource); world::occupy(Resource);
      !load(Order, Resource); world::release(Resource); -doing(_).
+!use(Order, _) <- -doing(_); !hand_back(Order).

+!load(Order, Resource) <- world::load(Resource, Order).
-!load(Order, _)[env_failure_reason(Reason)] : moot(Reason) | Reason = not_the_user(_)
   <- !hand_back(Order).

+!share_resource(Order, Resource, Owner)
   <- world::reserve(Resource, Order);
      .wait(not task::unconfirmed(Order) | not world::present(Owner));
      -unconfirmed(Order); !load(Order, Resource).
-!share_resource(Order, Resource, _)[error(action_failed)] <- +>agenda(use(Order, Resource)).

// If that was the last slot, the task ends before the owner hears.
-world::tending(Order, Resource)
   <- .wait(world::tending(_, Resource) | not task::doing(use(_, Resource)));
      if (world.order(Order, shelved(_), Owner) & Owner \== none) { !announce(made(Order, Owner)) };
      !hand_back(Order).

// Give. A leg is never redirected.

has_room :- .my_name(Me) & world.property(Me, hands, Hands) & .count(task::trip(_, _)) < Hands.

+!give <- !enter(give); !next_leg.

+!next_leg : agenda(give(Order, Resource)) & has_room <- !top_up(Order, Resource); !next_leg.
+!next_leg : trip(Order, Resource) & not world::holding(Order)
   <- !fetch(Order, Resource); !next_leg.
+!next_leg : trip(Order, _) <- !deliver(Order); !next_leg.
+!next_leg.

@top_up[atomic]
+!top_up(Order, Resource)
   <- if (has_room) { -agenda(give(Order, Resource)); +>trip(Order, Resource) }.

+!fetch(Order, Resource) <- world::go(Resource); world::pick(Order).
-!fetch(Order, _)[env_failure_reason(Reason)] : moot(Reason) <- -trip(Order, _); !hand_back(Order).

+!deliver(Order) : Order = order(_, Client, _)
   <- world::go(Client); world::give(Order, Client); -trip(Order, _); !announce(served(Order)).
-!deliver(_)[env_failure_reason(too_far(_))].
-!deliver(_)[env_failure_reason(full(_))] <- .wait(1000).
-!deliver(Order)[env_failure_reason(Reason)] : moot(Reason) <- -trip(Order, _).

{end}
