// The Task library: an agenda, the tasks of an order and the steps of a job, in the semantic layer.
// After Francisco Grimaldo, Miguel Lozano, Fernando Barber and Guillermo Vigueras, "Animating
// groups of Socially Intelligent Agents". docs/social.md lists its goals and hooks.
//
// A task is attend(Order), use(Order, Resource), give(Order, Resource), staff(Step) or a step.
// An order is order(Number, Client, Product), and a step is step(job(Number, Kind, Client), Name).
{ begin namespace(task) }

site(attend(order(_, Client, _)), Client).
site(use(_, Resource), Resource).
site(give(order(_, Client, _), _), Client).
site(work(_, Site), Site) :- Site \== here.

// Those of its team who are present, itself included.
colleagues(All)
   :- (team(Class) | .my_name(Me) & world.class(Me, Class))
    & .findall(Colleague, world.instance(Class, Colleague), All).

status(status(Task, Trip, Agenda))
   :- (doing(Task) | not doing(_) & Task = none)
    & .count(task::trip(_, _), Trip)
    & .count(task::agenda(_), Agenda).

// The first answer is what the agent would choose now.
upcoming(Task) :- agenda(Task).
upcoming(attend(First)) :- world::waiting(_) & world.next_order(First).
upcoming(none).

usual_resource(order(_, Client, Product), Nearest)
   :- .min(choice(Distance, Resource),
           world.supplier(Product, Resource) & Distance = world.route_length(Client, Resource),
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

+!choose(Task) : not state(_) <- !check_world; !choose_next(Task).
+!choose(Task) <- !choose_next(Task).

// In a body, so that an environment that is no world fails the goal.
+!check_world
   <- .my_name(Me);
      world.property(Me, perceives, Topics);
      if (world.product(_) & .member(Topic, [presence, orders]) & not .member(Topic, Topics)) {
         .concat("the Task library needs ", Me, " to perceive ", Topic, Message);
         .fail(error_msg(Message))
      }.

@await_shift[idle]
+!choose_next(Task) : world::off_shift
   <- !enter(away); .wait(not world::off_shift); !choose_next(Task).
@await_entry[idle]
+!choose_next(Task) : .my_name(Me) & world.expected(Me)
   <- !enter(away); .wait(not world.expected(Me)); !choose_next(Task).
+!choose_next(Task) <- !put_back; !enter(choose); world::settle; !take(Task).

// What a dropped intention left undone. An order that is not yet delegated is found by `take`.
@put_back[atomic]
+!put_back
   <- if (doing(use(Order, Resource))) { +<agenda(use(Order, Resource)) };
      for (trip(Carried, Shelf)) { -trip(Carried, Shelf); +<agenda(give(Carried, Shelf)) };
      -doing(_);
      -asking(_).

+!take(Task) : world::off_shift <- !choose_next(Task).
+!take(Step) : world::assigned(Step, _) <- +doing(Step).
+!take(staff(Step)) : world::offered(Step).
@take_head[atomic]
+!take(Task) : agenda(Task)
   <- -agenda(Task);
      +doing(Task);
      if (Task = give(Order, Resource)) { +trip(Order, Resource) }.
+!take(attend(Order)) : world::owns(Order, _) & not following(Order) <- +doing(attend(Order)).
@await_work[idle]
+!take(Task)
   <- world::claim(_) ||| (.wait(task::agenda(_) | world::off_shift); !settle) ||| !idle;
      !take(Task).

+!settle <- if (not world::off_shift) { world::settle }.

@stay_idle[idle]
+!idle <- .wait(not world::waiting(_)); !enter(idle); !announce(idle); .wait(false).

// Perform. A task that there is no way to waits until the floor plan changes.

+!perform(attend(Order)) <- !attend(Order); !delegate(Order).
+!perform(use(Order, Resource)) <- !use(Order, Resource).
+!perform(give(_, _)) <- !give.
+!perform(staff(Step)) <- !staff(Step).
+!perform(step(Job, Name)) <- !work(step(Job, Name)).
-!perform(Task)[env_failure_reason(no_route(_))]
   <- if (Task = attend(Order)) { +following(Order); !!postpone(Task) };
      !put_back;
      for (agenda(Each) & cut_off(Each)) { -agenda(Each); !!postpone(Each) }.

cut_off(Task) :- (site(Task, Site) | Task = give(_, Site)) & not reachable(Site).
reachable(Target) :- .my_name(Me) & world.route(Me, Target, _).

+!postpone(Task)
   <- .wait({+world::property(_, locked, false)}) ||| .wait({-world::object(_, _, _, _)});
      if (Task = attend(Order)) { -following(Order) };
      +>agenda(Task).

// A walk may fail although there is a way: people block it, or a host's mover gives up.
+!go(Target) <- world::go(Target).
-!go(Target)[env_failure_reason(Reason)]
    : (Reason = blocked | Reason = no_route(_)) & reachable(Target)
   <- .wait(1000); !go(Target).
-!go(_)[env_failure_reason(Reason)] <- !pass_on(Reason).

+!pass_on(Reason)
   <- .concat("the walk failed: ", Reason, Message);
      .fail(error(action_failed), env_failure_reason(Reason), error_msg(Message)).

// Attend. An order whose owner died may have been taken already.

+!attend(Order) : world::owns(Order, placed) & Order = order(_, Client, _)
   <- !enter(attend); !go(Client); world::attend(Order); !announce(taken(Order)).
+!attend(_).
-!attend(Order)[env_failure_reason(too_far(_))] <- !attend(Order).
-!attend(_)[env_failure_reason(Reason)] : moot(Reason).
-!attend(_)[env_failure_reason(no_route(Target))] <- !pass_on(no_route(Target)).

// Ownership. It ends when the order is served, and until then no task of the order is lost.

+!delegate(Order)
   <- +following(Order); +asking(Order); !!follow(Order); .wait(not task::asking(Order)).

needs(Order, taken, use(Order, Resource))
   :- resource(Order, Resource) | usual_resource(Order, Resource).
needs(Order, shelved(Resource), give(Order, Resource)).

+!follow(Order) : world::owns(Order, Stage) & needs(Order, Stage, Task)
   <- -back(Order);
      !assign(Task, Winner);
      !await(Order, Task, Winner);
      if (world::present(Winner)) { Worker = Winner } else { .my_name(Worker); !accept(Task) };
      !inform(Worker, go_ahead(Order));
      -asking(Order);
      .wait(task::back(Order) | not world::present(Worker) | not world::owns(Order, _));
      !follow(Order).
+!follow(Order) : world::owns(Order, Stage)
   <- -asking(Order); .wait(not world::owns(Order, Stage)); !follow(Order).
+!follow(Order) <- -asking(Order); -back(Order); -following(Order).

// A task waits for a worker who has yet to come in. An agent that was not there did not hear of it.
+!await(Order, Task, Worker) : world.expected(Worker)
   <- -asking(Order);
      .all_names(Alive);
      .wait(not world.expected(Worker) | not world::owns(Order, _));
      if (not .member(Worker, Alive) & world::present(Worker)) { !award(Task, Worker) }.
+!await(_, _, _).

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
   <- !enter(use);
      !go(Resource);
      world::queue(Resource);
      world::occupy(Resource);
      !load(Order, Resource);
      world::release(Resource);
      -doing(_).
+!use(Order, _) <- -doing(_); !hand_back(Order).

+!load(Order, Resource) <- world::load(Resource, Order).
-!load(Order, _)[env_failure_reason(Reason)] : moot(Reason) | Reason = not_the_user(_)
   <- !hand_back(Order).

+!share_resource(Order, Resource, Owner)
   <- world::reserve(Resource, Order);
      .wait(not task::unconfirmed(Order) | not world::present(Owner));
      -unconfirmed(Order);
      !load(Order, Resource).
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

+!fetch(Order, Resource) <- !go(Resource); world::pick(Order).
-!fetch(Order, _)[env_failure_reason(Reason)] : moot(Reason) <- -trip(Order, _); !hand_back(Order).
-!fetch(_, _)[env_failure_reason(no_route(Target))] <- !pass_on(no_route(Target)).

+!deliver(Order) : Order = order(_, Client, _)
   <- !go(Client); world::give(Order, Client); -trip(Order, _); !announce(served(Order)).
-!deliver(_)[env_failure_reason(too_far(_))].
-!deliver(_)[env_failure_reason(full(_))] <- .wait(1000).
-!deliver(Order)[env_failure_reason(Reason)] : moot(Reason) <- -trip(Order, _).
-!deliver(_)[env_failure_reason(no_route(Target))] <- !pass_on(no_route(Target)).

// Staff. The world offers a waiting worker the first step that could start, and that one decides.

+!staff(Offered) : hooked({+!task::select(Offered, _)})
   <- !select(Offered, Step); !find_crew(Step).
+!staff(Offered) <- !find_crew(Offered).

+!find_crew(Step) : resource(Step, Site) | world.site(Step, Site) <- !fill(Step, Site, []).
+!find_crew(Step) <- world::defer(Step).

+!fill(Step, _, Chosen) : .member(none, Chosen) | not world.step(Step, ready, _)
   <- world::defer(Step).
+!fill(Step, Site, Chosen) : world.candidates(Step, Site, Chosen, Candidates)
   <- !recruit(work(Step, Site), Candidates, Worker);
      .concat(Chosen, [Worker], More);
      !fill(Step, Site, More).
+!fill(Step, Site, Crew) <- !commit(Step, Crew, Site).

+!recruit(_, [], none).
+!recruit(Work, Candidates, Worker) : hooked({+!task::hire(Work, Candidates, _)})
   <- !hire(Work, Candidates, Worker).
+!recruit(_, [First | _], First).

+!commit(Step, Crew, Site) <- world::assign(Step, Crew, Site).
-!commit(Step, _, _)[env_failure_reason(Reason)]
    : moot(Reason) | Reason = no_route(_) | Reason = no_stock(_)
   <- if (not world::off_shift) { world::defer(Step) }.

// Work. A step may be taken from its crew at any time.

+!work(Step) : world::assigned(Step, Site)
   <- !enter(work);
      !get_ready(Step, Site) ||| .wait(not world::assigned(Step, _));
      !take_part(Step);
      -doing(_).
+!work(_) <- -doing(_).

+!get_ready(_, Site) <- for (world::to_bring(Item)) { !bring(Item, Site) }; !go_to_site(Site).
-!get_ready(Step, _) <- +hindered; world::interrupt(Step).

+!go_to_site(here).
+!go_to_site(Site) <- world::go(Site).

+!bring(Item, _) : world::holding(Item).
+!bring(Item, Site)
   <- if (.my_name(Me) & world.property(Me, hands, Hands) & .count(world::holding(_)) >= Hands) {
         !go_to_site(Site);
         for (world::holding(Held) & world::to_bring(Held)) { world::put(Held) }
      };
      world::go(Item);
      world::pick(Item).

// After a failed walk it waits, so that another gets the step or the way has time to clear.
+!take_part(_) : hindered <- -hindered; .wait(1000).
+!take_part(Step) : world::assigned(Step, _) <- world::perform(Step); !announce(done(Step)).
+!take_part(_).
-!take_part(Step)[env_failure_reason(Reason)] : Reason = too_far(_) | Reason = not_brought(_)
   <- !work(Step).
-!take_part(Step)[env_failure_reason(_)] : not world::assigned(Step, _).

{ end }
